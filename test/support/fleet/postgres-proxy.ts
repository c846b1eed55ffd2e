import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { atFileEnd } from '../clean-up.js';

/** A TCP proxy on loopback before a test's Postgres. */
export async function startPostgresProxy(databaseUrl: string, port = 0) {
  const url = new URL(databaseUrl);
  const path = `${url.searchParams.get('host')}/.s.PGSQL.${url.searchParams.get('port')}`;
  const links: [client: Socket, postgres: Socket][] = [];
  const server = createServer({ noDelay: true }, (client) => {
    const postgres = connect(path);
    links.push([client.on('error', () => postgres.destroy()), postgres.on('error', () => client.destroy())]);
    client.pipe(postgres).pipe(client);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  atFileEnd(() => {
    server.close();
    for (const socket of links.flat()) socket.destroy();
  });
  return {
    url: `postgres://${url.username}@127.0.0.1:${(server.address() as AddressInfo).port}${url.pathname}`,
    /** As in a failover: the open connections carry nothing more and are not closed, and new ones work. */
    silence(): void {
      for (const [client, postgres] of links) {
        client.unpipe().pause();
        postgres.unpipe().destroy();
      }
    },
  };
}
