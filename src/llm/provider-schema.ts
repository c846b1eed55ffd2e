type JsonSchema = Record<string, unknown>;
const stripped = new WeakMap<JsonSchema, JsonSchema>();

/** Gemini refuses `$schema` at any depth. A property of that name has an object for its value, and stays. */
export function providerSchema(schema: JsonSchema): JsonSchema {
  let result = stripped.get(schema);
  if (!result) {
    const keep = (key: string, value: unknown) => (key === '$schema' && typeof value === 'string' ? undefined : value);
    result = JSON.parse(JSON.stringify(schema, keep)) as JsonSchema;
    stripped.set(schema, result);
  }
  return result;
}
