import type { ServerResponse } from 'node:http';
import { badInput } from '../errors/tercet-error.js';

/** Aborts when the client goes away, so that nothing is read, decoded or transcribed for nobody. */
export function whileConnected(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  const abort = () => controller.abort(badInput('The client closed the connection.'));
  if (response.closed) abort();
  else response.once('close', abort);
  return controller.signal;
}
