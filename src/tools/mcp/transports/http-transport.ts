import { isJSONRPCRequest, type JSONRPCMessage, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { type EventSourceMessage, EventSourceParserStream } from 'eventsource-parser/stream';
import { outboundFetch, withoutSecrets } from '../../../platform/index.js';
import type { Authorization } from '../credentials.js';
import { readMessage } from './read-message.js';
import type { TransportOptions } from './transport-options.js';

type SendOptions = Parameters<StreamableHTTPClientTransport['send']>[1];

/** The code of the error that stands in for an answer that never came. It is in no revision of the protocol. */
export const STREAM_BROKE = -1;

/** It is given no `authProvider`: with one, the official transport sends a request again after a 401 or a 403. */
export class HttpTransport extends StreamableHTTPClientTransport {
  constructor(url: string, authorization: () => Authorization, options: TransportOptions) {
    super(new URL(url), { fetch: (target, init) => exchange(target, init, authorization(), options) });
  }

  /** The official client would wait out its timeout for a request whose stream has ended. It ignores a second answer. */
  override send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    const error = { code: STREAM_BROKE, message: 'The stream ended with no answer.' };
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { onRequestStreamEnd, ...options });
  }
}

async function exchange(
  url: string | URL,
  init: RequestInit | undefined,
  { headers: given, token }: Authorization,
  { maxMessageBytes, warn }: TransportOptions,
): Promise<Response> {
  const headers = new Headers(given);
  new Headers(init?.headers).forEach((value, name) => headers.set(name, value));
  if (token) headers.set('authorization', `Bearer ${token}`);
  const response = await outboundFetch(url, { ...init, ...sentOnce(init?.body, headers) });
  if (!response.body) return response;

  const read = (text: string) => {
    try {
      return JSON.stringify(readMessage(text, warn));
    } catch {
      return text;
    }
  };
  // A server may quote the token, in a result as well as in an error. Reading comes first, since it undoes any escapes.
  const rewrite = (text: string) => withoutSecrets(read(text), token ? [token] : []);
  const isStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '');
  // The stream that a GET opens lasts as long as the connection, so only each of its events has a limit.
  const bytes = isStream && init?.method === 'GET' ? response.body : response.body.pipeThrough(atMost(maxMessageBytes));
  const body = isStream ? rewriteEvents(bytes, rewrite, maxMessageBytes) : rewrite(await new Response(bytes).text());
  return new Response(body, response);
}

/**
 * After a 421, `fetch` sends a request again unless its body is a stream. Redirects still work: the official transport
 * follows them itself.
 */
function sentOnce(body: RequestInit['body'], headers: Headers): RequestInit {
  if (typeof body !== 'string') return { headers };
  const bytes = new Blob([body]);
  // Not every server reads a chunked request.
  headers.set('content-length', String(bytes.size));
  // With credentials, a `fetch` that follows the standard turns a 401 to a streamed request into a network error.
  return { headers, body: bytes.stream(), duplex: 'half', credentials: 'omit' };
}

function rewriteEvents(bytes: ReadableStream<Uint8Array>, rewrite: (data: string) => string, maxBufferSize: number) {
  let retry = '';
  const writer = new TransformStream<EventSourceMessage, string>({
    transform({ id, event, data }, output) {
      const lines = rewrite(data).replaceAll('\n', '\ndata: ');
      output.enqueue(`${retry}${id ? `id: ${id}\n` : ''}event: ${event ?? 'message'}\ndata: ${lines}\n\n`);
    },
  });
  return bytes
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream({ maxBufferSize, onRetry: (ms) => (retry = `retry: ${ms}\n`) }))
    .pipeThrough(writer)
    .pipeThrough(new TextEncoderStream());
}

function atMost(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, output) {
      if ((bytes += chunk.length) > maxBytes)
        throw new Error('The answer is larger than limits.toolResultBytes allows.');
      output.enqueue(chunk);
    },
  });
}
