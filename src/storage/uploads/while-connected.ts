import type { ServerResponse } from 'node:http';
import { badInput } from '../../platform/index.js';

/** Aborts when the client goes away, so that nothing is decoded or transcribed for nobody. */
export function whileConnected(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.once('close', () => controller.abort(badInput('The client closed the connection.')));
  return controller.signal;
}
