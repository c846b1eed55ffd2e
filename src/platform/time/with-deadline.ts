interface Deadline {
  timeoutMs: number;
  /** What it rejects with when the time is up. */
  late: Error;
  signal?: AbortSignal | undefined;
}

/** For a team's own code. It settles at the deadline, or when `signal` aborts, whether or not `work` heeds its own. */
export async function withDeadline<T>(
  { timeoutMs, late, signal: outer }: Deadline,
  work: (signal: AbortSignal, abort: (reason: unknown) => void) => T | Promise<T>,
): Promise<T> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const forward = () => controller.abort(outer?.reason);
  outer?.addEventListener('abort', forward);
  const timer = setTimeout(() => controller.abort(late), timeoutMs);
  try {
    return await Promise.race([aborted, (async () => work(signal, (reason) => controller.abort(reason)))()]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', forward);
  }
}
