import { type Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { outboundAgent, whyUnreachable } from '../../platform/index.js';

const LONGEST_ERROR = 64 * 1024;

let agent: Promise<Agent | undefined> | undefined;

/** A successful response, whose body is left as Node's own stream. */
export class OpenResponse extends Response {
  constructor(readonly incoming: IncomingMessage) {
    super(null);
  }
}

/**
 * As much of `fetch` as the SDK needs for one POST, by the same routes as `outboundFetch`. Web streams cost several
 * promises for each chunk, which doubles the CPU time of a streamed reply. It follows no redirect, so a key goes to one
 * host only.
 */
export async function plainFetch(url: string, { method, headers, body, signal }: RequestInit): Promise<Response> {
  const send = url.startsWith('https:') ? httpsRequest : httpRequest;
  const options = {
    agent: await (agent ??= outboundAgent()),
    method,
    headers: Object.fromEntries(headers as Headers),
    signal: signal ?? undefined,
  };
  return new Promise((resolve, reject) => {
    // A request reports no abort until it has a socket, and a proxy may never give it one.
    signal?.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
    send(url, options, (incoming) => {
      resolve(incoming.statusCode! < 300 ? new OpenResponse(incoming) : failedResponse(incoming));
    })
      .on('error', (error) => reject(new Error(whyUnreachable(error, url), { cause: error })))
      .end(body);
  });
}

async function failedResponse(incoming: IncomingMessage): Promise<Response> {
  let text = '';
  for await (const piece of incoming.setEncoding('utf8') as AsyncIterable<string>) {
    text += piece;
    if (text.length > LONGEST_ERROR) break;
  }
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response(text || null, { status: incoming.statusCode, headers });
}
