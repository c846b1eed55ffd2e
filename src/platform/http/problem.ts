import { STATUS_CODES } from 'node:http';
import { HTTP_STATUS, type TercetError } from '../errors/tercet-error.js';

export interface Problem {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** An RFC 9457 response. `extra` adds members to its body. */
export function problemOf(
  { code, message, retryAfterSeconds }: TercetError,
  extra?: object,
  status: number = HTTP_STATUS[code],
): Problem {
  const title = STATUS_CODES[status];
  const body = JSON.stringify({ type: 'about:blank', title, status, code, detail: message, ...extra });
  const headers = {
    'Content-Type': 'application/problem+json',
    'Content-Length': String(Buffer.byteLength(body)),
    ...(code === 'UNAUTHENTICATED' && { 'WWW-Authenticate': 'Bearer' }),
    ...(retryAfterSeconds !== undefined && { 'Retry-After': String(Math.ceil(retryAfterSeconds)) }),
  };
  return { status, headers, body };
}
