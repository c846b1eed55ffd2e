import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { atFileEnd } from '../clean-up.js';

/** Serves a fetch handler on loopback until the end of the file, and returns its origin. A throw cuts the connection. */
export async function serve(handle: (request: Request) => Response | Promise<Response>): Promise<string> {
  const respond = async (incoming: IncomingMessage, outgoing: ServerResponse) => {
    const gone = new AbortController();
    outgoing.on('close', () => gone.abort());
    try {
      const { method, headers } = incoming;
      const body = method === 'POST' ? Buffer.concat(await incoming.toArray()) : undefined;
      const response = await handle(new Request(origin + incoming.url, { method, headers, body, signal: gone.signal }));
      outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
      await pipeline(response.body ? Readable.fromWeb(response.body) : Readable.from([]), outgoing);
    } catch {
      outgoing.destroy();
    }
  };
  const server = createServer((incoming, outgoing) => void respond(incoming, outgoing));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return origin;
}
