import type { Request } from 'express';
import type { z } from 'zod';
import { badInput, TercetError } from '../errors/tercet-error.js';
import { beginningOf } from '../text/storable.js';

const MOST_FAULTS = 5;

/** The request's JSON body, checked. */
export function parseBody<T>(request: Request, schema: z.ZodType<T>): T {
  if (request.body !== undefined) return parseInput(request.body, schema);
  if (request.is('json') === null) throw badInput('The body is empty. Send a JSON object.');
  throw new TercetError('UNSUPPORTED_MEDIA', 'Send the body as JSON, with "Content-Type: application/json".');
}

/** `path` is where the value lies in the body. */
export function parseInput<T>(value: unknown, schema: z.ZodType<T>, path: PropertyKey[] = []): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, MOST_FAULTS)
    .map((issue) => `${[...path, ...issue.path].join('.') || 'The body'}: ${beginningOf(issue.message, 200)}.`);
  throw badInput(faults.join(' '));
}
