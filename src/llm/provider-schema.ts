import { flattenSchema, normalizeSchema, portableName, type SchemaNode } from '../platform/json-schema/index.js';
import { foldUnion } from './schema/fold-union.js';
import { portableSchema } from './schema/portable-schema.js';

type JsonSchema = Record<string, unknown>;

const copies = new WeakMap<JsonSchema, SchemaNode>();

/**
 * The copy of a function's schema that goes into a request. A provider refuses the whole request for one schema, and a
 * gateway hides which provider it is, so the copy has only what all of them take. Calls are checked against the original.
 */
export function providerSchema(schema: JsonSchema, api?: 'chat' | 'responses' | 'anthropic'): JsonSchema {
  let copy = copies.get(schema);
  if (!copy) {
    const flat = flattenSchema(normalizeSchema(schema).schema);
    const { description, properties, required, additionalProperties } = foldUnion(flat);
    copy = portableSchema({ type: 'object', description, properties, required, additionalProperties });
    copy.properties ??= {};
    copies.set(schema, copy);
  }
  return api === 'anthropic' ? withPortableNames(copy) : copy;
}

function withPortableNames(schema: SchemaNode): SchemaNode {
  const properties = Object.entries(schema.properties ?? {}).map(([name, property]) => {
    if (portableName(name) === name) return [name, property] as const;
    const { description = '', ...rest } = property as SchemaNode;
    return [portableName(name), { ...rest, description: `"${name}". ${description}`.trim() }] as const;
  });
  return {
    ...schema,
    properties: Object.fromEntries(properties),
    ...(schema.required && { required: schema.required.map(portableName) }),
  };
}
