/** Longer than the worker's drain, and shorter than the 30 s that Kubernetes allows. */
const SHUTDOWN_MS = 25_000;

/**
 * Aborts when the process is asked to stop, and ends the process itself if stopping takes too long. A repeat changes
 * nothing: under npm, one Ctrl-C arrives twice.
 */
export function stopSignal({ onClosedPipe = false } = {}): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(name, () => controller.abort(name));
  if (onClosedPipe) {
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => controller.abort('a closed pipe'));
  }
  controller.signal.addEventListener('abort', () => {
    setTimeout(() => {
      console.error(`Tercet did not stop within ${SHUTDOWN_MS / 1000} s, and exits without waiting any longer.`);
      process.exit(1);
    }, SHUTDOWN_MS);
  });
  return controller.signal;
}
