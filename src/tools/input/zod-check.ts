import { isDeepStrictEqual, types } from 'node:util';
import { z } from 'zod';
import { storableJson } from '../../platform/index.js';
import { isJsonObject } from '../../platform/json-schema/index.js';
import { asError } from '../as-error.js';
import { fillDefaults } from './fill-defaults.js';
import { type Checked, type Issue, ROUNDED, wouldBeRounded } from './issues.js';
import { repair } from './repair.js';
import type { SchemaValidator } from './schema-validator.js';

type Args = Record<string, unknown>;

/** The JSON Schema guides the repair, and zod alone decides what is valid. */
export async function checkWithZod(
  sent: Args,
  source: z.ZodType,
  validator: SchemaValidator,
  preprocesses: boolean,
): Promise<Checked> {
  // Repair comes first, since a `z.preprocess` or a `.catch()` would make something else of null or "false".
  let checked = await parse(repair(sent, validator.root, validator) as Args, source);
  if ('issues' in checked && preprocesses) {
    const asSent = await parse(sent, source);
    if ('input' in asSent) checked = asSent;
  }
  if ('issues' in checked) return checked;

  // The input need not be JSON, and a transform may not bear being applied twice. So the canonical arguments are the
  // nearest to the input of those from which zod makes the same input again.
  const { args, input } = checked;
  for (const takesText of [true, false]) {
    const nearer = storableJson(fillDefaults(asUsed(args, input, takesText), validator)) as Args;
    if (isDeepStrictEqual(nearer, args)) break;
    const again = await parse(repair(nearer, validator.root, validator) as Args, source);
    if ('input' in again && isDeepStrictEqual(again.input, input)) return { args: again.args, input };
  }
  return checked;
}

async function parse(args: Args, source: z.ZodType): Promise<Checked> {
  try {
    // A copy, since zod hands on as it is what it does not look into, and a tool may change its input.
    const result = await z.safeParseAsync(source, storableJson(args));
    const issues = result.success ? roundedNumbers(args, result.data, []) : toIssues(result.error.issues, []);
    return issues.length > 0 ? { issues } : { args, input: result.data };
  } catch (error) {
    return { issues: [{ path: [], rule: asError(error).message }] };
  }
}

function toIssues(issues: z.core.$ZodIssue[], outer: string[]): Issue[] {
  return issues.flatMap((issue) => {
    const path = [...outer, ...issue.path.map(String)];
    // Of a union zod says only "Invalid input". The branch with the fewest issues is the likeliest to be meant.
    const [nearest] = issue.code === 'invalid_union' ? issue.errors.toSorted((a, b) => a.length - b.length) : [];
    if (nearest && issue.message === 'Invalid input') return toIssues(nearest, path);
    const wantsNumber = issue.message === ROUNDED || (issue.code === 'invalid_type' && issue.expected === 'number');
    return { path, rule: issue.message, wantsNumber };
  });
}

/** Where a transform has made a double of digits that do not fit one. */
function roundedNumbers(sent: unknown, input: unknown, path: string[]): Issue[] {
  if (typeof sent === 'string') {
    const rounded = input === Number(sent) && wouldBeRounded(sent);
    return rounded ? [{ path, rule: ROUNDED, wantsNumber: true }] : [];
  }
  if (typeof sent !== 'object' || sent === null || typeof input !== 'object' || input === null) return [];
  return Object.entries(sent).flatMap(([key, member]) => roundedNumbers(member, (input as Args)[key], [...path, key]));
}

/** The arguments without the keys that zod dropped and, if `takesText`, with its strings, dates and BigInts. */
function asUsed(sent: unknown, input: unknown, takesText: boolean): unknown {
  if (takesText && typeof input === 'string' && typeof sent === 'string') return input;
  if (takesText && typeof input === 'bigint') return String(input);
  if (types.isDate(input)) return takesText ? input.toJSON() : sent;
  if (Array.isArray(sent) && Array.isArray(input)) return sent.map((item, at) => asUsed(item, input[at], takesText));
  if (!isJsonObject(sent) || !isJsonObject(input)) return sent;
  const used = Object.keys(sent).filter((key) => Object.hasOwn(input, key));
  return Object.fromEntries(used.map((key) => [key, asUsed(sent[key], input[key], takesText)]));
}
