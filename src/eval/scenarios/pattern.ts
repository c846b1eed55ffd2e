import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { closedObject } from '../../platform/config/index.js';
import { isJsonObject } from '../../platform/json-schema/index.js';

/** YAML reads `contains: 42` as a number. */
const words = z.union([z.string().min(1), z.number().transform(String)], 'must be text');
const oneOrMore = z.preprocess(
  (value) => (Array.isArray(value) ? (value as unknown[]) : [value]),
  z.array(words).min(1),
);
const regExpOf = (source: string) => new RegExp(source, 'is');

export const number = z.preprocess(
  (value) => (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value),
  z.number(),
);

const conditions = closedObject({
  equals: z.unknown().optional(),
  oneOf: z.array(z.unknown()).min(1).optional(),
  contains: oneOrMore.optional(),
  notContains: oneOrMore.optional(),
  matches: words.refine(isRegExp, 'must be a regular expression').optional(),
  atLeast: number.optional(),
  atMost: number.optional(),
}).refine((given) => Object.keys(given).length > 0, 'must have a condition, such as contains');

/** For a long text, where words alone mean that it contains them. */
export const textPattern = z.preprocess((value) => (isJsonObject(value) ? value : { contains: value }), conditions);

export const countPattern = z.union([number, conditions], 'must be a number, or have atLeast or atMost');

/** A value to be equal to, conditions, or an object or a list of patterns. */
export const pattern = z.unknown().superRefine(function check(value, context, path: PropertyKey[] = []) {
  if (isConditions(value)) {
    for (const issue of conditions.safeParse(value).error?.issues ?? []) {
      context.addIssue({ code: 'custom', message: issue.message, path: [...path, ...issue.path] });
    }
  } else if (typeof value === 'object' && value) {
    for (const [key, inner] of Object.entries(value)) check(inner, context, [...path, key]);
  }
});

/** An object may have more keys than its pattern, and null stands for a key that it lacks. A list must be as long. */
export function fits(actual: unknown, wanted: unknown): boolean {
  if (isConditions(wanted)) return meets(actual, conditions.parse(wanted));
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(actual) && actual.length === wanted.length && wanted.every((each, at) => fits(actual[at], each))
    );
  }
  if (isJsonObject(wanted))
    return isJsonObject(actual) && Object.entries(wanted).every(([key, each]) => fits(actual[key], each));
  return (actual ?? null) === wanted;
}

/** The first pattern that has no match after the matches of those before it. Other items may come between. */
export function firstUnmatched<Pattern>(items: unknown[], patterns: Pattern[]): Pattern | undefined {
  let next = 0;
  for (const item of items) if (next < patterns.length && fits(item, patterns[next])) next += 1;
  return patterns[next];
}

function meets(actual: unknown, wanted: z.output<typeof conditions>): boolean {
  if (actual === undefined) return false;
  const text = (typeof actual === 'string' ? actual : JSON.stringify(actual)).normalize();
  const has = (part: string) => text.toLowerCase().includes(part.normalize().toLowerCase());
  const { oneOf, contains = [], notContains = [], matches, atLeast, atMost } = wanted;
  return (
    (!('equals' in wanted) || isDeepStrictEqual(actual, wanted.equals)) &&
    (!oneOf || oneOf.some((each) => fits(actual, each))) &&
    contains.every(has) &&
    !notContains.some(has) &&
    (matches === undefined || regExpOf(matches.normalize()).test(text)) &&
    (atLeast === undefined || (typeof actual === 'number' && actual >= atLeast)) &&
    (atMost === undefined || (typeof actual === 'number' && actual <= atMost))
  );
}

function isConditions(value: unknown): boolean {
  const keys = isJsonObject(value) ? Object.keys(value) : [];
  return keys.length > 0 && keys.every((key) => Object.hasOwn(conditions.shape, key));
}

function isRegExp(source: string): boolean {
  try {
    return Boolean(regExpOf(source));
  } catch {
    return false;
  }
}
