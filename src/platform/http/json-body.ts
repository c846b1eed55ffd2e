import express, { type RequestHandler } from 'express';
import type { Limits } from '../config/limits.js';
import { messageOf } from '../errors/message-of.js';
import { badInput, TercetError } from '../errors/tercet-error.js';
import { MAX_JSON_DEPTH, nestsTooDeeply } from '../text/json-depth.js';

type BodyLimit = 'jsonBodyBytes' | 'agUiBodyBytes';

/** Parses a JSON body of up to the named limit. Any other body is left for the route to read. */
export function jsonBody(limits: Limits, name: BodyLimit): RequestHandler {
  const parse = express.json({ limit: limits[name] });

  function refusalOf(error: unknown): TercetError {
    const status = error instanceof Error && 'status' in error ? error.status : undefined;
    if (status === 413) {
      return new TercetError('TOO_LARGE', `The body is larger than ${limits[name]} bytes (limits.${name}).`);
    }
    const code = status === 415 ? 'UNSUPPORTED_MEDIA' : 'BAD_USER_INPUT';
    return new TercetError(code, `The body cannot be read as JSON: ${messageOf(error)}`);
  }

  return (request, response, next) =>
    parse(request, response, (error?: unknown) => {
      if (error) return next(refusalOf(error));
      if (!nestsTooDeeply(request.body)) return next();
      next(badInput(`The body is nested more than ${MAX_JSON_DEPTH} levels deep.`));
    });
}
