import { types } from 'node:util';
import { z } from 'zod';
import { isJsonObject, mapValues } from '../../platform/json-schema/index.js';
import { ROUNDED, wouldBeRounded } from './issues.js';

type Schema = z.core.$ZodType;
type Def = z.core.$ZodTypeDef;

/** The fields of a zod definition that hold a schema, a list of them or a map of them. */
const PARTS = 'shape catchall element items rest keyType valueType options left right innerType in out'.split(' ');
const DAY_MS = 86_400_000;
/** 1973. A smaller number is a year, a count or a time in seconds. */
const LEAST_EPOCH_MS = 1e11;

/** For each type of `z.coerce`, the rule that a value breaks if it would become one that nobody meant. */
const SLIPS: Record<string, (value: unknown) => string | false> = {
  string: (value) => (value == null || (typeof value === 'object' && !types.isDate(value))) && 'must be a string',
  boolean: (value) =>
    value !== false && value !== 0 && !/^(?:true|yes|y|on|1)$/i.test(textOf(value)) && 'must be true or false',
  number: (value) =>
    !textOf(value).trim() || typeof value === 'boolean' ? 'must be a number' : wouldBeRounded(textOf(value)) && ROUNDED,
  bigint: (value) => (!textOf(value).trim() || typeof value === 'boolean') && 'must be a whole number',
  date: (value) => !isDate(value) && 'must be a date that exists, in ISO 8601',
};

/**
 * A copy of the schema in which `z.coerce` refuses a slip, and a union does not strip what another of its branches would
 * keep. Only from the inside can `z.coerce` be told from a conversion that the tool's author wrote.
 */
export function guardZod(source: z.ZodType): z.ZodType {
  const copies = new Map<Schema, Schema>();

  function guard(schema: Schema): Schema {
    if (!copies.has(schema)) {
      // What a recursive schema finds when it comes back to itself.
      copies.set(
        schema,
        z.lazy(() => copies.get(schema)!),
      );
      copies.set(schema, copyOf(schema));
    }
    return copies.get(schema)!;
  }

  function guardPart(part: unknown): unknown {
    if (Array.isArray(part)) return part.map(guardPart);
    if (!isJsonObject(part)) return part;
    return part instanceof z.core.$ZodType ? guard(part) : mapValues(part, guardPart);
  }

  function copyOf(schema: Schema): Schema {
    const { def } = schema._zod;
    const slip = 'coerce' in def && def.coerce ? SLIPS[def.type] : undefined;
    if (slip) {
      const meant = z.custom((value) => !slip(value), { error: ({ input }) => slip(input) || undefined });
      return z.pipe(meant, schema);
    }
    if (schema instanceof z.core.$ZodLazy) {
      const inner = guard(schema._zod.innerType);
      return z.core.clone(schema, { type: 'lazy', getter: () => inner, checks: schema._zod.def.checks });
    }
    const parts = Object.entries(def).filter(([field]) => PARTS.includes(field));
    if (parts.length === 0) return schema;
    const copy = changed(schema, mapValues(Object.fromEntries(parts), guardPart));
    return copy instanceof z.core.$ZodUnion && !('discriminator' in def) ? keepingMost(copy) : copy;
  }

  return guard(source) as z.ZodType;
}

/** `mergeDefs` keeps getters, such as that of a default which is made anew each time. */
function changed(schema: Schema, fields: object): Schema {
  return z.core.clone(schema, z.core.util.mergeDefs(schema._zod.def, fields) as Def);
}

/** zod takes the first branch that fits. Here one that keeps the same keys of the value, and more, is tried before it. */
function keepingMost(union: z.core.$ZodUnion): Schema {
  const { options } = union._zod.def;
  const copy = changed(union, {});
  copy._zod.run = (payload, context) => {
    const keys = isJsonObject(payload.value) ? Object.keys(payload.value) : [];
    const order = new Set<Schema>();
    const place = (option: Schema) => {
      if (order.has(option)) return;
      const kept = keptBy(option, keys);
      for (const other of options) {
        const more = keptBy(other, keys) ?? [];
        if (kept && more.length > kept.length && kept.every((key) => more.includes(key))) place(other);
      }
      order.add(option);
    };
    options.forEach(place);
    const isAsWritten = [...order].every((option, at) => option === options[at]);
    return (isAsWritten ? union : changed(union, { options: [...order] }))._zod.run(payload, context);
  };
  return copy;
}

/** Undefined unless the schema is of an object that strips other keys, or refuses them. */
function keptBy(schema: Schema, keys: string[]): string[] | undefined {
  if (schema instanceof z.core.$ZodPipe) return keptBy(schema._zod.def.in, keys);
  if (!(schema instanceof z.core.$ZodObject)) return undefined;
  const { shape, catchall } = schema._zod.def;
  return catchall && catchall._zod.def.type !== 'never' ? undefined : keys.filter((key) => Object.hasOwn(shape, key));
}

function textOf(value: unknown): string {
  if (types.isDate(value)) return String(value.getTime());
  return ['string', 'number', 'bigint', 'boolean'].includes(typeof value) ? String(value) : '';
}

/** `new Date` makes 2001 of "room 5", and 2 March of 30 February. */
function isDate(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) >= LEAST_EPOCH_MS;
  if (typeof value !== 'string') return types.isDate(value);
  if (!/(?<!\d)\d{4}(?!\d)/.test(value)) return false;
  const lateDay = /(?<![\d:.])(?:29|30|31)(?![\d:])/.exec(value)?.[0];
  // An offset moves the date by a day at most.
  const days = [-DAY_MS, 0, DAY_MS].map((shift) => new Date(Date.parse(value) + shift).getUTCDate());
  return !lateDay || days.includes(Number(lateDay));
}
