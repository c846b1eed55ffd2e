import { useSyncExternalStore } from 'react';
import { serverUrl } from './connection.js';

const EVERY_MS = 1000;
const ANSWER_MS = 2000;

const changes = new EventTarget();
let isDown = false;

// Requests are sent again for half a minute before they fail, so they would tell the user too late.
async function probe(): Promise<void> {
  if (!document.hidden) {
    const response = await fetch(`${serverUrl}healthz`, { signal: AbortSignal.timeout(ANSWER_MS) }).catch(
      () => undefined,
    );
    // A proxy that does not pass this path on says nothing about the server.
    const wasDown = isDown;
    isDown = !response || response.status >= 502;
    if (isDown !== wasDown) changes.dispatchEvent(new Event('change'));
  }
  setTimeout(() => void probe(), EVERY_MS);
}
void probe();

function subscribe(listener: () => void): () => void {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

/** Returns the function that stops it. */
export function onServerBack(listener: () => void): () => void {
  return subscribe(() => isDown || listener());
}

export function useIsServerDown(): boolean {
  return useSyncExternalStore(subscribe, () => isDown);
}

export function ServerBanner() {
  return (
    useIsServerDown() && (
      <p className="reconnecting banner" role="status">
        <span className="spinner" /> The server does not answer. Reconnecting…
      </p>
    )
  );
}
