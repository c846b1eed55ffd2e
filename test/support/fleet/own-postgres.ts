import { dirname, join } from 'node:path';
import pg from 'pg';
import { accountFor } from '../../../src/platform/private-postgres/account.js';
import { findBinaries } from '../../../src/platform/private-postgres/binaries.js';
import { startServer } from '../../../src/platform/private-postgres/cluster.js';
import { startThrowawayPostgres } from '../../../src/platform/private-postgres/index.js';
import { isRunning, readPostmaster } from '../../../src/platform/private-postgres/postmaster.js';
import { atFileEnd } from '../clean-up.js';
import type { TestDatabase } from '../database.js';
import { until } from '../until.js';

export interface OwnPostgres extends TestDatabase {
  /** With no checkpoint and no goodbye, so that the next start has to recover. */
  crash(): Promise<void>;
  start(): Promise<void>;
}

/** A Postgres that no other test uses, and that can therefore be taken away. */
export async function startOwnPostgres(): Promise<OwnPostgres> {
  const postgres = await startThrowawayPostgres();
  const { url, scratchDir } = postgres;
  const pool = new pg.Pool({ connectionString: url, max: 4, application_name: 'test' }).on('error', () => undefined);
  atFileEnd(() => pool.end().finally(() => postgres.close()));

  const [runtime, account] = [dirname(scratchDir), accountFor()];
  const binaries = await findBinaries({ account, scratch: runtime });
  const cluster = { folder: join(runtime, 'postgres'), logFile: join(runtime, 'postgres.log'), binaries, account };
  return {
    url,
    name: 'postgres',
    sql: async (text, values) => (await pool.query(text, values)).rows,
    async crash() {
      const postmaster = readPostmaster(cluster.folder)!;
      process.kill(postmaster.pid, 'SIGQUIT');
      await until(() => !isRunning(postmaster));
    },
    async start() {
      await startServer(cluster, runtime, { fsync: 'off' });
    },
  };
}
