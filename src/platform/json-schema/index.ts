export { compilePattern } from './compile-pattern.js';
export { toDraft2020 } from './dialects.js';
export { flattenSchema, mergeSchemas, propertiesOf } from './flatten-schema.js';
export {
  isJsonObject,
  mapSubschemas,
  mapValues,
  type SchemaNode,
  type Subschema,
  targetOf,
  typesOf,
} from './json-schema.js';
export { normalizeSchema } from './normalize-schema.js';
export { parameterNames, portableName } from './parameter-names.js';
