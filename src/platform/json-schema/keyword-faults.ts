import { compilePattern } from './compile-pattern.js';
import { HOLDS_LIST, HOLDS_MAP, isJsonObject } from './json-schema.js';

const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const COUNTS = ['Length', 'Items', 'Properties', 'Contains'].flatMap((noun) => [`min${noun}`, `max${noun}`]);
const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];

export const NUMERIC_KEYWORDS = [...COUNTS, ...BOUNDS, 'multipleOf'];

type Rule = [keywords: string[], must: string, holds: (value: unknown) => boolean];

const RULES: Rule[] = [
  [['type'], `be one of ${TYPES.join(', ')}`, (value) => [value].flat().every((name) => TYPES.includes(name))],
  [COUNTS, 'be a whole number, 0 or more', (value) => Number.isInteger(value) && (value as number) >= 0],
  [BOUNDS, 'be a number', Number.isFinite],
  [['multipleOf'], 'be a number above 0', (value) => Number.isFinite(value) && (value as number) > 0],
  [['uniqueItems'], 'be true or false', (value) => typeof value === 'boolean'],
  [['$ref', 'format'], 'be text', (value) => typeof value === 'string'],
  [['enum'], 'be a list', Array.isArray],
  [['required'], 'be a list of names', isNames],
  [['dependentRequired'], 'give lists of names', (value) => isJsonObject(value) && Object.values(value).every(isNames)],
  [HOLDS_LIST, 'be a list of one or more schemas', (value) => Array.isArray(value) && value.length > 0],
  [HOLDS_MAP, 'be an object with a schema for each name', isJsonObject],
  [['pattern'], 'be a regular expression that JavaScript can read', isPattern],
  [['patternProperties'], 'have regular expressions for keys', (value) => Object.keys(value ?? {}).every(isPattern)],
];

/** What the keyword's value must be, if it is not. The meta-schema would tell too, but could not spare the rest. */
export function keywordFault(keyword: string, value: unknown): string | undefined {
  return RULES.find(([keywords, , holds]) => keywords.includes(keyword) && !holds(value))?.[1];
}

function isNames(value: unknown): boolean {
  return Array.isArray(value) && value.every((name) => typeof name === 'string');
}

function isPattern(value: unknown): boolean {
  try {
    return typeof value === 'string' && Boolean(compilePattern(value));
  } catch {
    return false;
  }
}
