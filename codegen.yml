schema: src/**/*.graphql
generates:
  src/platform/graphql/schema.generated.ts:
    plugins: [typescript]
    config:
      enumsAsTypes: true
      skipTypename: true
      disableDescriptions: true
      scalars: { DateTime: Date, JSON: unknown }
