import { flattenSchema, mapSubschemas, normalizeSchema, type SchemaNode } from '../platform/json-schema/index.js';
import type { JsonSchema } from './tool-definition.js';
import { ToolInput } from './tool-input.js';

const MOST_SUBSCHEMAS = 300;
/** A pattern can take years to match, defaults within defaults multiply, and each dependency is compiled. */
const COSTLY = /^(?:pattern$|default$|dependentRequired$|format)/;

const inputs = new WeakMap<JsonSchema, ToolInput>();

/** Any user can send such a schema, so only what is quick to check is checked, and what cannot be read is passed over. */
export function clientToolInput(parameters: JsonSchema): ToolInput {
  let input = inputs.get(parameters);
  if (!input) {
    input = new ToolInput({ ...quickPartOf(flattenSchema(normalizeSchema(parameters).schema)), type: 'object' });
    inputs.set(parameters, input);
  }
  return input;
}

function quickPartOf(flat: SchemaNode): SchemaNode {
  let room = MOST_SUBSCHEMAS;
  const quick = (node: SchemaNode): SchemaNode =>
    mapSubschemas(Object.fromEntries(Object.entries(node).filter(([keyword]) => !COSTLY.test(keyword))), (inner) =>
      --room < 0 || typeof inner === 'boolean' ? inner : quick(inner),
    );
  const part = quick(flat);
  return room < 0 ? {} : part;
}
