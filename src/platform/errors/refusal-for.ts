import { HttpException, Logger } from '@nestjs/common';
import { isDatabaseFault } from '../database/database-fault.js';
import { messageOf } from './message-of.js';
import { type ErrorCode, TercetError } from './tercet-error.js';

const logger = new Logger('Errors');

const CODE_OF_STATUS: Record<number, ErrorCode> = {
  401: 'UNAUTHENTICATED',
  403: 'FORBIDDEN',
  404: 'NOT_FOUND',
  409: 'CONFLICT',
  413: 'TOO_LARGE',
  415: 'UNSUPPORTED_MEDIA',
  429: 'RATE_LIMITED',
  502: 'UPSTREAM_FAILED',
  503: 'UNAVAILABLE',
};

/** What a caller is told of an error, on every transport. An error that was not written for them is logged instead. */
export function refusalFor(error: unknown): TercetError {
  if (error instanceof TercetError) return error;
  if (error instanceof HttpException) {
    const status = error.getStatus();
    const code = CODE_OF_STATUS[status] ?? (status < 500 ? 'BAD_USER_INPUT' : undefined);
    if (code) return new TercetError(code, error.message);
  }
  if (isDatabaseFault(error)) {
    logger.warn(`A request failed because Postgres is unavailable: ${messageOf(error)}`);
    return new TercetError(
      'UNAVAILABLE',
      'The database is unavailable. Try again shortly. A message may have been accepted, so send it with the same requestId.',
      { retryAfterSeconds: 1 },
    );
  }
  logger.error(`A request failed: ${messageOf(error)}`, error instanceof Error ? error.stack : undefined);
  return new TercetError('INTERNAL', 'Something went wrong on the server. Its log has the cause.');
}
