import {
  compilePattern,
  isJsonObject,
  type SchemaNode,
  type Subschema,
  targetOf,
} from '../../platform/json-schema/index.js';
import type { SchemaValidator } from './schema-validator.js';

// Which parts of a schema bear on which parts of a value.

/** The schemas that this very value must meet too. Unions are the caller's to choose from. */
export function alsoRequired(schema: SchemaNode, value: unknown, validator: SchemaValidator): Subschema[] {
  const { $ref, allOf = [], dependentSchemas = {} } = schema;
  const branch = schema.if === undefined ? true : schema[validator.fits(schema.if, value) ? 'then' : 'else'];
  const dependent = Object.entries(dependentSchemas).filter(
    ([key]) => isJsonObject(value) && Object.hasOwn(value, key),
  );
  return [
    $ref ? targetOf($ref, validator.root) : true,
    ...allOf,
    (branch as Subschema | undefined) ?? true,
    ...dependent.map(([, each]) => each),
  ];
}

export function unionsOf({ anyOf, oneOf }: SchemaNode): Subschema[][] {
  return [anyOf, oneOf].filter((branches) => branches !== undefined);
}

export function declares({ properties = {} }: SchemaNode, key: string): boolean {
  return Object.hasOwn(properties, key);
}

export function schemaOfMember(schema: SchemaNode, key: string): Subschema {
  if (declares(schema, key)) return schema.properties?.[key] ?? true;
  const patterned = Object.entries(schema.patternProperties ?? {}).find(([each]) => compilePattern(each).test(key));
  return patterned?.[1] ?? schema.additionalProperties ?? true;
}

export function schemaOfItem({ prefixItems, items }: SchemaNode, index: number): Subschema {
  return prefixItems?.[index] ?? items ?? true;
}
