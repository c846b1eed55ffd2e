import { AsyncLocalStorage } from 'node:async_hooks';

const calls = new AsyncLocalStorage<(error: unknown) => void>();

/** `onStray` gets what `work` throws later from a timer or a listener, where no `await` would catch it. */
export function catchingStrayErrors<T>(onStray: (error: unknown) => void, work: () => T): T {
  return calls.run(onStray, work);
}

/** For an `uncaughtException` listener. True if a tool or a handler threw it, which then fails that call and nothing else. */
export function blameTeamCode(error: unknown): boolean {
  const onStray = calls.getStore();
  onStray?.(error);
  return onStray !== undefined;
}
