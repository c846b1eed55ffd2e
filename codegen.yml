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
