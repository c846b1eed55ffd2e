import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { atFileEnd } from '../clean-up.js';

export interface Link {
  client: Socket;
  postgres: Socket;
  /** Passes the COMMIT on. */
  forward(this: void): void;
}

/**
 * A TCP proxy on loopback before a test's Postgres. It passes everything on but a COMMIT that the test has
 * asked for, and then does with as it likes. From then on neither side hears that the other has closed.
 */
export async function startCommitProxy(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const path = `${url.searchParams.get('host')}/.s.PGSQL.${url.searchParams.get('port')}`;
  const sockets: Socket[] = [];
  let onCommit: ((link: Link) => void) | undefined;
  let hideName = false;

  const server = createServer({ noDelay: true }, (client) => {
    const postgres = connect(path);
    let [inTool, tampered] = [false, false];
    for (const socket of [client, postgres]) {
      sockets.push(socket.on('error', () => undefined));
      socket.on('close', () => tampered || [client, postgres].forEach((side) => side.destroy()));
    }
    postgres.pipe(client, { end: false });
    client.on('data', (data: Buffer) => {
      if (data.includes('BEGIN')) inTool = data.includes('tercet run');
      if (onCommit && hideName && inTool && data.includes('BEGIN')) data.write('hidden', data.indexOf('tercet run'));
      if (!onCommit || !inTool || !data.includes('COMMIT')) return void postgres.write(data);
      tampered = true;
      onCommit({ client, postgres, forward: () => void postgres.write(data) });
      onCommit = undefined;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    url: `postgres://${url.username}@127.0.0.1:${(server.address() as AddressInfo).port}${url.pathname}`,
    /** The next COMMIT of a tool's transaction. `hideName` keeps that transaction from being known as a run's. */
    catchCommit(options = { hideName: false }): Promise<Link> {
      ({ hideName } = options);
      return new Promise((resolve) => (onCommit = resolve));
    },
  };
}
