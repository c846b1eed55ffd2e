import type { Request } from 'express';
import { z } from 'zod';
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

/** In place of `z.array`, which would describe every faulty item of a long list, at a kilobyte or so each. */
export function listOf<Item extends z.ZodType>(item: Item, most?: number) {
  const list = most === undefined ? z.array(item) : z.array(item).max(most);
  return z.preprocess((sent) => {
    if (!Array.isArray(sent) || sent.length <= MOST_FAULTS) return sent;
    const items: unknown[] = sent;
    const end = items.findIndex((each, at) => at === most || !item.safeParse(each).success);
    return end < 0 ? items : items.slice(0, end + 1);
  }, list);
}
