import { isDeepStrictEqual } from 'node:util';
import { keepsDigits, nestsTooDeeply, parseLossless, storableJson } from '../../platform/index.js';
import { isJsonObject, type SchemaNode, type Subschema, typesOf } from '../../platform/json-schema/index.js';
import { alsoRequired, declares, schemaOfItem, schemaOfMember, unionsOf } from './applicable.js';
import type { SchemaValidator } from './schema-validator.js';

/** Mends the slips that have only one reading, at any depth. A value that fits is never touched; the result may not fit. */
export function repair(value: unknown, schema: Subschema, validator: SchemaValidator): unknown {
  if (typeof schema === 'boolean' || validator.fits(schema, value)) return value;
  let result = repairInside(retyped(value, schema), schema, validator);
  for (const also of alsoRequired(schema, result, validator)) result = repair(result, also, validator);
  for (const branches of unionsOf(schema)) result = repairForUnion(result, branches, validator);
  return result;
}

function repairInside(value: unknown, schema: SchemaNode, validator: SchemaValidator): unknown {
  if (Array.isArray(value)) return value.map((item, index) => repair(item, schemaOfItem(schema, index), validator));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => {
      const inner = schemaOfMember(schema, key);
      const repaired = repair(member, inner, validator);
      // In a map, null may well mean "remove this entry". Only a named field, or one that cannot be, is taken as unused.
      const unused = (declares(schema, key) || inner === false) && isPlaceholder(member, inner);
      return unused && !validator.fits(inner, repaired) ? [] : [[key, repaired]];
    }),
  );
}

/** Models write null for a field that they mean to leave out, or copy a default such as "N/A" that the field itself refuses. */
function isPlaceholder(value: unknown, schema: Subschema): boolean {
  return value === null || (typeof schema !== 'boolean' && isDeepStrictEqual(value, schema.default));
}

function repairForUnion(value: unknown, branches: Subschema[], validator: SchemaValidator): unknown {
  if (branches.some((branch) => validator.fits(branch, value))) return value;
  const readings = branches.flatMap((branch) => {
    const repaired = repair(value, branch, validator);
    return validator.fits(branch, repaired) ? [repaired] : [];
  });
  // A null that one branch allows is meant, even if another branch would do without it.
  return readings.toSorted((a, b) => countValues(b) - countValues(a))[0] ?? value;
}

function countValues(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((sum: number, member) => sum + countValues(member), 1);
}

/** A value in quotes that should have none, or a long id or one of a list of choices that should have them. */
function retyped(value: unknown, schema: SchemaNode): unknown {
  const listed = schema.enum ?? ('const' in schema ? [schema.const] : []);
  const types = schema.type ? typesOf(schema) : listed.map((each) => typeof each);
  const wants = (type: string) => types.includes(type);
  if ((typeof value === 'number' || typeof value === 'boolean') && !wants(typeof value)) {
    // One long id in a hundred is written back as it came, and so was left a number.
    const isLongId = Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER && wants('string') && !wants('integer');
    if (isLongId) return value.toLocaleString('en-US', { useGrouping: false });
    return listed.find((each) => typeof each === 'string' && each.toLowerCase() === `${value}`) ?? value;
  }
  if (typeof value !== 'string' || wants('string')) return value;
  if (keepsDigits(value) && (wants('number') || wants('integer'))) return Number(value) || 0;
  if (wants('boolean') && /^(?:true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  const opening = value.trimStart()[0];
  return (opening === '[' && wants('array')) || (opening === '{' && wants('object')) ? parsed(value) : value;
}

function parsed(json: string): unknown {
  try {
    const value = parseLossless(json);
    return nestsTooDeeply(value) ? json : storableJson(value);
  } catch {
    return json;
  }
}
