import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, request } from 'node:http';
import { type AddressInfo, connect, type Server } from 'node:net';
import { join } from 'node:path';
import { type Duplex, pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { atFileEnd } from './clean-up.js';
import { tempDir } from './temp-dir.js';

export const PROXY_PASSWORD = 'p@ss:word-of-the-proxy';

/** Resolves to its host and port. It closes when the test file ends. */
export async function listenOnLoopback(server: Server): Promise<string> {
  const sockets = new Set<Duplex>();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const splice = (socket: Duplex, port: string) =>
  pipeline(socket, connect(Number(port), '127.0.0.1'), socket, () => undefined);

/** A forward proxy that wants a password, and leads only to ports of this machine. */
export async function startProxy() {
  /** `POST http://127.0.0.1:1234/path`, or `CONNECT 127.0.0.1:1234`. */
  const seen: string[] = [];
  const admits = ({ headers }: IncomingMessage) =>
    headers['proxy-authorization'] === `Basic ${btoa(`tercet:${PROXY_PASSWORD}`)}`;

  const server = createServer((incoming, response) => {
    const { method, url = '', headers } = incoming;
    if (!admits(incoming)) return void response.writeHead(407).end();
    if (!url.startsWith('http://127.0.0.1:')) return void response.writeHead(400).end();
    seen.push(`${method} ${url}`);
    const onward = request(url, { method, headers }, (reply) => {
      pipeline(reply, response.writeHead(reply.statusCode!, reply.headers), () => undefined);
    });
    incoming.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', (incoming: IncomingMessage, socket: Duplex) => {
    if (!admits(incoming)) return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    seen.push(`CONNECT ${incoming.url}`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket, incoming.url!.split(':')[1]!);
  });

  const host = await listenOnLoopback(server);
  return {
    host,
    url: `http://tercet:${encodeURIComponent(PROXY_PASSWORD)}@${host}`,
    seen,
    carried: (url: string) => seen.filter((line) => line.includes(new URL(url).host)),
  };
}

/** A certificate for 127.0.0.1, made with `openssl`, and a way to put it in front of a plain server. */
export function localTls() {
  const folder = tempDir();
  const command =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout key.pem -out cert.pem ' +
    '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', command.split(' '), { cwd: folder, stdio: 'ignore' });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name)));
  return {
    certificate: join(folder, 'cert.pem'),
    /** The same address, served over HTTPS. */
    async secure(url: string): Promise<string> {
      const { host, port } = new URL(url);
      const front = await listenOnLoopback(createTlsServer({ key, cert }, (socket) => splice(socket, port)));
      return url.replace(`http://${host}`, `https://${front}`);
    },
  };
}
