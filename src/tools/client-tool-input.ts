import {
  flattenSchema,
  mapSubschemas,
  normalizeSchema,
  type SchemaNode,
  type Subschema,
} from '../platform/json-schema/index.js';
import type { JsonSchema } from './tool-definition.js';
import { ToolInput } from './tool-input.js';

const MOST_SUBSCHEMAS = 300;
/** A pattern can take years to match, and defaults within defaults multiply. */
const COSTLY = /^(?:pattern$|default$|format)/;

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
  const inner = (schema: Subschema): Subschema => (typeof schema === 'boolean' ? schema : room-- <= 0 || quick(schema));
  const quick = (node: SchemaNode): SchemaNode =>
    mapSubschemas(Object.fromEntries(Object.entries(node).filter(([keyword]) => !COSTLY.test(keyword))), inner);
  return quick(flat);
}
