import { isDeepStrictEqual, types } from 'node:util';
import { z } from 'zod';
import type { JsonSchema } from '../tool-definition.js';

/** For each type that JSON has no value of, what to write instead. */
const INSTEAD: Record<string, string> = {
  date: 'z.coerce.date()',
  bigint: 'z.coerce.bigint()',
  map: 'z.record()',
  set: 'z.array()',
  symbol: 'z.string()',
  function: 'z.string()',
  nan: 'z.number()',
};

const AS_TEXT: Record<string, JsonSchema> = {
  date: { type: 'string', format: 'date-time' },
  bigint: { type: 'string', pattern: '^-?[0-9]+$' },
};

export interface DescribedZod {
  schema: JsonSchema;
  /** It has a `z.preprocess`, and so may take what its JSON Schema does not. */
  preprocesses: boolean;
}

/** The JSON that a zod schema takes. Throws if there is a field that no JSON can fill. */
export function describeZod(source: z.ZodType): DescribedZod {
  const preprocessed: string[] = [];
  const unfillable: { at: string; type: string }[] = [];
  const schema = z.toJSONSchema(source, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema, path }) {
      const { def } = zodSchema._zod;
      const at = path.join('.');
      if (def.type === 'pipe' && def.in._zod.def.type === 'transform') preprocessed.push(at);
      if (def.type in INSTEAD && !('coerce' in def && def.coerce)) unfillable.push({ at, type: def.type });
      Object.assign(jsonSchema, AS_TEXT[def.type]);
      if ('defaultValue' in def && changes(def.defaultValue, def.defaultValue)) delete jsonSchema.default;
    },
  });
  const fault = unfillable.find(({ at }) => !preprocessed.some((outer) => !outer || `${at}.`.startsWith(`${outer}.`)));
  if (fault) throw new Error(`${fault.at} is a ${fault.type}, which JSON cannot hold; use ${INSTEAD[fault.type]}`);
  return { schema, preprocesses: preprocessed.length > 0 };
}

/** A default that is a function is called at each reading. A new id, or the time of the start, is no default to show. */
function changes(first: unknown, second: unknown): boolean {
  return types.isDate(first) ? first !== second : !isDeepStrictEqual(first, second);
}
