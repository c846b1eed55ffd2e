import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';

const LONGEST_ERROR = 64 * 1024;

/** A successful response, whose body is left as Node's own stream. */
export class OpenResponse extends Response {
  constructor(readonly incoming: IncomingMessage) {
    super(null);
  }
}

/**
 * As much of `fetch` as the SDK needs for one POST, on Node's keep-alive agents. Web streams cost several promises for
 * each chunk, which doubles the CPU time of a streamed reply. It follows no redirect, so a key goes to one host only.
 */
export function plainFetch(url: string, { method, headers, body, signal }: RequestInit): Promise<Response> {
  const send = url.startsWith('https:') ? httpsRequest : httpRequest;
  const options = { method, headers: Object.fromEntries(headers as Headers), signal: signal ?? undefined };
  return new Promise((resolve, reject) => {
    send(url, options, (incoming) => {
      resolve(incoming.statusCode! < 300 ? new OpenResponse(incoming) : failedResponse(incoming));
    })
      .on('error', reject)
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
