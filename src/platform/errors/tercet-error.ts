import { quoted } from '../text/quoted.js';

export const HTTP_STATUS = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  SESSION_BUSY: 409,
  APPROVAL_CLOSED: 409,
  CONFLICT: 409,
  CURSOR_EXPIRED: 410,
  EXPIRED: 410,
  TOO_LARGE: 413,
  UNSUPPORTED_MEDIA: 415,
  RATE_LIMITED: 429,
  BUDGET_EXCEEDED: 429,
  INTERNAL: 500,
  UPSTREAM_FAILED: 502,
  UNAVAILABLE: 503,
} as const;

export type ErrorCode = keyof typeof HTTP_STATUS;

/** A refusal whose message is meant for the caller. Any other error is logged and hidden. */
export class TercetError extends Error {
  override readonly name = 'TercetError';
  readonly retryAfterSeconds: number | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options: ErrorOptions & { retryAfterSeconds?: number } = {},
  ) {
    super(message, options);
    this.retryAfterSeconds = options.retryAfterSeconds;
  }
}

export function badInput(message: string): TercetError {
  return new TercetError('BAD_USER_INPUT', message);
}

/** Someone else's id gets the same words as one that does not exist. */
export function notFound(what: string, id: string): TercetError {
  return new TercetError('NOT_FOUND', `There is no ${what} with the id ${quoted(id)}.`);
}

/** For `catch`, where a refusal with this code is no failure. */
export function unless(code: ErrorCode): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof TercetError && error.code === code)) throw error;
  };
}
