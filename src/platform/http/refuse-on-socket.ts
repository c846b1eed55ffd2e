import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Problem } from './problem.js';

/** Answers where Node has made no response object: an upgrade, or a request that it could not read. */
export function refuseOnSocket(stream: Duplex, { status, headers, body }: Problem): void {
  const fields = Object.entries({ ...headers, Connection: 'close' }).map(([name, value]) => `${name}: ${value}`);
  stream.on('error', () => stream.destroy());
  stream.end([`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...fields, '', body].join('\r\n'), () => stream.destroy());
}
