import type { Limits } from '../config/limits.js';
import { TercetError } from '../errors/tercet-error.js';

const VALUE_BYTES = 4;

export class ReplyTooLarge extends TercetError {
  constructor({ graphqlReplyBytes }: Limits) {
    super(
      'TOO_LARGE',
      `The reply needs more than ${graphqlReplyBytes} bytes (limits.graphqlReplyBytes). Ask for smaller pages or fewer fields.`,
    );
  }
}

/** About the length of a value as JSON, without making that: aliases share one string until then. It stops once past `most`. */
export function sizeOf(value: unknown, most: number, skip?: WeakSet<object>): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null || skip?.has(value)) return VALUE_BYTES;
  skip?.add(value);
  let size = VALUE_BYTES;
  for (const key of Object.keys(value)) {
    size += key.length + sizeOf((value as Record<string, unknown>)[key], most - size, skip);
    if (size > most) break;
  }
  return size;
}
