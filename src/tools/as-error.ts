import { inspect } from 'node:util';

/** Any value can be thrown, even one that throws again when it is looked at. What this gives is safe to read. */
export function asError(thrown: unknown): Error {
  try {
    if (thrown instanceof Error && typeof thrown.message === 'string' && typeof (thrown.stack ?? '') === 'string') {
      return thrown;
    }
    return new Error(typeof thrown === 'string' ? thrown : inspect(thrown));
  } catch {
    return new Error('something that cannot be read');
  }
}
