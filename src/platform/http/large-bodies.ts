import type { Request, RequestHandler } from 'express';
import type { IncomingMessage } from 'node:http';
import type { Limits } from '../config/limits.js';
import { FairSlots } from '../fair-slots.js';
import type { Gate } from './gate.js';
import { jsonBody } from './json-body.js';
import { whileConnected } from './while-connected.js';

/** Up to this size a body costs about what its connection does, and need not wait. */
const SMALL_BYTES = 64 * 1024;

const releases = new WeakMap<IncomingMessage, () => void>();

/** Reads the bodies of AG-UI and useChat. Only so many bytes of them are in memory at once: the others wait unread, in fair order. */
export function largeBodies(gate: Gate, limits: Limits): RequestHandler {
  const most = limits.agUiBodyBytes;
  const read = jsonBody(limits, 'agUiBodyBytes');
  const bytes = new FairSlots(2 * most, 3 * most);

  return async (request, response, next) => {
    // Guards run after the body is read, and a stranger must not make us hold one this large.
    const { tenantId = '', userId } = (await gate.authenticate(request)).caller;
    const size = declaredSize(request) ?? most;
    if (size <= SMALL_BYTES || size > most) return read(request, response, next);

    const closed = whileConnected(response);
    const hold = () =>
      new Promise<void>((release) => {
        releases.set(request, release);
        closed.addEventListener('abort', () => release());
        read(request, response, next);
      });
    return bytes.run({ tenantId, userId, size }, hold, closed).catch((error: unknown) => {
      if (!closed.aborted) throw error;
    });
  };
}

/** For a route whose reply lasts, once it needs the body no more. */
export function releaseBody(request: IncomingMessage & { body?: unknown }): void {
  request.body = undefined;
  releases.get(request)?.();
}

/** Undefined if it is compressed, or sent in chunks. */
function declaredSize({ headers }: Request): number | undefined {
  return headers['content-encoding'] || headers['transfer-encoding']
    ? undefined
    : Number(headers['content-length'] ?? 0);
}
