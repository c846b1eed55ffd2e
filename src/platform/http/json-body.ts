import express, { type RequestHandler } from 'express';
import type { Limits } from '../config/limits.js';
import { messageOf } from '../errors/message-of.js';
import { badInput, TercetError } from '../errors/tercet-error.js';
import { MAX_JSON_DEPTH, nestsTooDeeply } from '../text/json-depth.js';
import { hasMoreValuesThan } from '../text/json-text.js';
import { parseLossless } from '../text/lossless-json.js';

type BodyLimit = 'jsonBodyBytes' | 'agUiBodyBytes';

/** Parses a JSON body of up to the named limit, rounding no number. Any other body is left for the route to read. */
export function jsonBody(limits: Limits, name: BodyLimit): RequestHandler {
  const read = express.text({ type: 'application/json', limit: limits[name] });

  function refusalOf(error: unknown): TercetError {
    const status = error instanceof Error && 'status' in error ? error.status : undefined;
    if (status === 413) {
      return new TercetError('TOO_LARGE', `The body is larger than ${limits[name]} bytes (limits.${name}).`);
    }
    const code = status === 415 ? 'UNSUPPORTED_MEDIA' : 'BAD_USER_INPUT';
    return new TercetError(code, `The body cannot be read as JSON: ${messageOf(error)}`);
  }

  return (request, response, next) =>
    read(request, response, (error?: unknown) => {
      if (error) return next(refusalOf(error));
      if (typeof request.body !== 'string') return next();
      if (hasMoreValuesThan(limits.jsonValues, request.body)) {
        return next(
          new TercetError('TOO_LARGE', `The body has more than ${limits.jsonValues} values (limits.jsonValues).`),
        );
      }
      try {
        request.body = bodyOf(request.body);
      } catch (fault) {
        return next(refusalOf(fault));
      }
      if (!nestsTooDeeply(request.body)) return next();
      next(badInput(`The body is nested more than ${MAX_JSON_DEPTH} levels deep.`));
    });
}

function bodyOf(text: string): object {
  const body = text ? parseLossless(text) : {};
  if (typeof body === 'object' && body !== null) return body;
  throw new Error('it must be an object');
}
