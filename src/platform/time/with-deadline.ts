import { catchingStrayErrors } from '../errors/stray-errors.js';

interface Deadline {
  timeoutMs: number;
  /** What it rejects with when the time is up. */
  late: Error;
  signal?: AbortSignal | undefined;
}

/** For a team's own code. It settles at the deadline, when `signal` aborts, or when `work` throws from a timer or a listener. */
export async function withDeadline<T>(
  { timeoutMs, late, signal: outer }: Deadline,
  work: (signal: AbortSignal) => T | Promise<T>,
): Promise<T> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const forward = () => controller.abort(outer?.reason);
  outer?.addEventListener('abort', forward);
  const timer = setTimeout(() => controller.abort(late), timeoutMs);
  try {
    return await Promise.race([
      aborted,
      catchingStrayErrors(
        (error) => controller.abort(error),
        async () => work(signal),
      ),
    ]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', forward);
  }
}
