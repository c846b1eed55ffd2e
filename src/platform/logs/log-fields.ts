import { AsyncLocalStorage } from 'node:async_hooks';

const storage = new AsyncLocalStorage<Record<string, unknown>>();

/** Adds the fields to every line that is logged within `work`, a team's own tools included. */
export function withLogFields<T>(fields: Record<string, unknown>, work: () => T): T {
  return storage.run({ ...storage.getStore(), ...fields }, work);
}

export function currentLogFields(): Record<string, unknown> {
  return { ...storage.getStore() };
}
