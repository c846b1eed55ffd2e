const FIRST_MS = 200;
const LONGEST_MS = 5000;

/** Waits longer after each failure, and by chance, so that a restarted server is not met by everyone at once. */
export function backOff(failures: number, signal?: AbortSignal): Promise<void> {
  const ms = Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', wake);

    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    }
  });
}
