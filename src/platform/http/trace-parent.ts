import type { RequestHandler } from 'express';
import { AsyncLocalStorage } from 'node:async_hooks';

/** Version 00 of W3C Trace Context, in which neither id may be all zeros. */
const TRACE_PARENT = /^00-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;

const storage = new AsyncLocalStorage<string | null>();

/** Lets a run join its sender's trace, whichever route it came by. As the standard says, a broken header is ignored. */
export const keepTraceParent: RequestHandler = (request, _response, next) => {
  const header = request.get('traceparent') ?? '';
  storage.run(TRACE_PARENT.test(header) ? header : null, next);
};

export function currentTraceParent(): string | null {
  return storage.getStore() ?? null;
}
