import type { ServerResponse } from 'node:http';
import { TercetError } from '../../platform/index.js';

/** Aborts when the client goes away, so that nothing is decoded or transcribed for nobody. */
export function whileConnected(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.once('close', () =>
    controller.abort(new TercetError('BAD_USER_INPUT', 'The client closed the connection.')),
  );
  return controller.signal;
}
