import {
  isJsonObject,
  mapValues,
  type SchemaNode,
  type Subschema,
  targetOf,
} from '../../platform/json-schema/index.js';
import { alsoRequired, schemaOfItem, schemaOfMember, unionsOf } from './applicable.js';
import { repair } from './repair.js';
import type { SchemaValidator } from './schema-validator.js';

/** Spells out the defaults of what was left out. One that its own field refuses, as `null` for a string, is only a remark. */
export function fillDefaults(args: unknown, validator: SchemaValidator): unknown {
  if (!JSON.stringify(validator.root).includes('"default":')) return args;

  /** `filling` are the fields whose default this value is a part of. */
  function fill(value: unknown, schema: Subschema, filling: Subschema[]): unknown {
    if (typeof schema === 'boolean' || typeof value !== 'object' || value === null) return value;
    let result: unknown = isJsonObject(value)
      ? fillObject(value, schema, filling)
      : (value as unknown[]).map((item, index) => fill(item, schemaOfItem(schema, index), filling));
    for (const also of alsoRequired(schema, result, validator)) result = fill(result, also, filling);
    for (const branches of unionsOf(schema)) {
      const [branch, ...others] = branches.filter((each) => validator.fits(each, result));
      if (branch === undefined || others.length > 0) continue;
      const filled = fill(result, branch, filling);
      if (validator.fits(branch, filled)) result = filled;
    }
    return result;
  }

  function fillObject(value: Record<string, unknown>, schema: SchemaNode, filling: Subschema[]): unknown {
    const given = mapValues(value, (member, key) => fill(member, schemaOfMember(schema, key), filling));
    const added = Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
      const written = Object.hasOwn(value, key) ? undefined : defaultOf(field, validator.root);
      if (written === undefined) return [];
      if (filling.includes(field)) throw new EndlessDefault();
      try {
        const filled = fill(repair(written, field, validator), field, [...filling, field]);
        return validator.fits(field, filled) ? [[key, filled] as const] : [];
      } catch (error) {
        if (error instanceof EndlessDefault && filling.length === 0) return [];
        throw error;
      }
    });
    return { ...given, ...Object.fromEntries(added) };
  }

  return fill(args, validator.root, []);
}

/** A recursive schema has a default that calls for itself again. */
class EndlessDefault extends Error {}

function defaultOf(field: Subschema, root: SchemaNode): unknown {
  if (typeof field === 'boolean') return undefined;
  return 'default' in field || !field.$ref ? field.default : defaultOf(targetOf(field.$ref, root), root);
}
