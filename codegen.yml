schema: src/**/*.graphql
generates:
  src/platform/graphql/schema.generated.ts:
    plugins: [typescript]
    config:
      enumsAsTypes: true
      skipTypename: true
      disableDescriptions: true
      scalars: { DateTime: Date, JSON: unknown }
  src/client/operations.generated.ts:
    documents: src/client/operations.gql
    plugins: [typescript-operations, typed-document-node]
    config: &operations
      documentMode: string
      useTypeImports: true
      disableDescriptions: true
      scalars: { DateTime: string, JSON: unknown, ID: string }
  web/kit/operations.generated.ts:
    documents: web/kit/operations.gql
    plugins: [typescript-operations, typed-document-node]
    config: *operations
  python/src/tercet/_models_generated.py:
    documents: python/operations.gql
    plugins: [./scripts/python-plugin.cjs]
    config: { part: models }
  python/src/tercet/_operations_generated.py:
    documents: python/operations.gql
    plugins: [./scripts/python-plugin.cjs]
    config: { part: operations }
  python/src/tercet/_sync/client_generated.py: &sync
    plugins: [./scripts/python-sync-plugin.cjs]
  python/src/tercet/_sync/http_generated.py: *sync
  python/src/tercet/_sync/run_generated.py: *sync
