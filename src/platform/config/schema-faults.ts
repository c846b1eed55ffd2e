import { z } from 'zod';
import { didYouMean } from '../text/did-you-mean.js';

export interface SchemaFault {
  path: PropertyKey[];
  /** A sentence that begins with the path. */
  message: string;
}

/** Like `z.strictObject`, but it keeps its keys with an issue about an unknown one, for the suggestion. */
export function closedObject<Shape extends z.ZodRawShape>(shape: Shape) {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? keys.join(', ') : undefined),
  });
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

const predicateOf: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`;
    case 'too_small':
      if (issue.origin !== 'number' && issue.origin !== 'int') return 'must not be empty';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      return `must be at most ${issue.maximum}`;
    default:
      return undefined;
  }
};

/** Checks something that a person wrote. The schema's own messages continue a sentence: "must be a function". */
export function checkWritten<T>(schema: z.ZodType<T>, input: unknown): { value?: T; faults: SchemaFault[] } {
  const result = schema.safeParse(input, { error: predicateOf });
  return result.success ? { value: result.data, faults: [] } : { faults: result.error.issues.flatMap(faultsOf) };
}

function faultsOf(issue: z.core.$ZodIssue): SchemaFault[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => {
      const path = [...issue.path, key];
      const hint = didYouMean(key, issue.message.split(', ')) || ` The keys here are ${issue.message}.`;
      return { path, message: `${z.core.toDotPath(path)} is not a known key.${hint}` };
    });
  }
  return [{ path: issue.path, message: `${z.core.toDotPath(issue.path) || 'The top level'} ${issue.message}.` }];
}
