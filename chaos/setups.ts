import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startOwnPostgres, startPooler } from '../test/support/fleet/index.js';
import { freePort } from '../test/support/free-port.js';
import type { Env } from '../test/support/cli.js';
import { databaseAt, type TestDatabase } from '../test/support/database.js';
import { Host, SUBNET } from './host.js';
import { startReplicatedPostgres } from './replicated-postgres.js';

/** What the processes run on. */
export interface Setup {
  /** With the address that the processes are given. */
  database: TestDatabase;
  env?: Env;
  /** Resolves once there is a Postgres again. */
  losePostgres(forMs: number): Promise<void>;
  /** Set where each process has a network of its own. */
  newHost?(queuePort: number | undefined): Host;
}

async function plain(settings?: Record<string, string>) {
  const database = await startOwnPostgres();
  const losePostgres = async (forMs: number) => {
    await database.crash();
    await sleep(forMs);
    await database.start(settings);
  };
  return { database, losePostgres };
}

export const SETUPS = {
  plain,
  standby: startReplicatedPostgres,

  async pooler() {
    const { database, losePostgres } = await plain();
    const url = await startPooler(database.url, 40);
    return { database: { ...database, url }, env: { DATABASE_DIRECT_URL: database.url }, losePostgres };
  },

  async network() {
    const port = await freePort();
    const settings = { listen_addresses: '127.0.0.1', port: String(port) };
    const { database, losePostgres } = await plain(settings);
    appendFileSync(join(database.cluster.folder, 'pg_hba.conf'), `host all all ${SUBNET} trust\n`);
    await losePostgres(0);
    const url = `postgres://tercet@127.0.0.1:${port}/postgres`;
    return { database: databaseAt(url), losePostgres, newHost: (queue) => new Host({ postgres: port, queue }) };
  },
} satisfies Record<string, () => Promise<Setup>>;
