import { Agent, type IncomingMessage, type OutgoingHttpHeaders, request } from 'node:http';
import { text } from 'node:stream/consumers';

export const PATIENCE_MS = 60_000;

// node:http and not fetch, because the client shares its cores with what it measures. With a timeout, the agent lets go
// of an idle connection before the server does.
const agent = new Agent({ keepAlive: true, timeout: PATIENCE_MS });

export async function send(url: string, body?: string, headers?: OutgoingHttpHeaders): Promise<IncomingMessage> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const method = body === undefined ? 'GET' : 'POST';
    const sent = request(url, { agent, method, headers: { 'content-type': 'application/json', ...headers } }, resolve);
    sent.on('timeout', () => sent.destroy(new Error(`${url} was silent for ${PATIENCE_MS} ms.`)));
    sent.on('error', reject).end(body);
  });
  if (response.statusCode !== 200 && response.statusCode !== 202)
    throw new Error(`${url} answered ${response.statusCode}: ${await text(response)}`);
  return response;
}

export async function fetchText(url: string, body?: string, headers?: OutgoingHttpHeaders): Promise<string> {
  return text(await send(url, body, headers));
}

/** Resolves when the server ends the stream. */
export async function readEvents(
  url: string,
  body: string,
  headers: OutgoingHttpHeaders,
  onData: (data: string) => void,
  signal?: AbortSignal,
): Promise<void> {
  const response = await send(url, body, headers);
  // Tercet keeps a stream alive with comments, so a stuck run is never silent.
  const deadline = setTimeout(() => response.destroy(new Error(`The stream of ${url} did not end.`)), PATIENCE_MS);
  signal?.addEventListener('abort', () => response.destroy(new Error('The client hung up.')));
  let rest = '';
  try {
    for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) if (line.startsWith('data: ')) onData(line.slice('data: '.length));
    }
  } finally {
    clearTimeout(deadline);
  }
}
