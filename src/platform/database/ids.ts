import { v7 } from 'uuid';
import { badInput } from '../errors/tercet-error.js';
import { quoted } from '../text/quoted.js';

const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Ordered by time, so that indexes grow at one end. */
export function newId(): string {
  return v7();
}

export function isId(value: string): boolean {
  return UUID.test(value);
}

/** Checks an id that a caller sent in `field`, and returns it as it is stored. */
export function parseId(value: string, field: string): string {
  if (isId(value)) return value.toLowerCase();
  throw badInput(`${field} must be a UUID, but is ${quoted(value)}.`);
}
