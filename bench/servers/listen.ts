import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/** On a free port of loopback, which it logs as Tercet does. */
export function listen(server: Server): void {
  server.keepAliveTimeout = 65_000;
  server.listen(0, '127.0.0.1', () => {
    console.log(JSON.stringify({ msg: 'The server is ready.', port: (server.address() as AddressInfo).port }));
  });
}
