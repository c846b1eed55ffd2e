import { dirname, join } from 'node:path';
import { accountFor } from '../../../src/platform/private-postgres/account.js';
import { findBinaries } from '../../../src/platform/private-postgres/binaries.js';
import { type Cluster, startServer } from '../../../src/platform/private-postgres/cluster.js';
import { startThrowawayPostgres } from '../../../src/platform/private-postgres/index.js';
import { isRunning, readPostmaster } from '../../../src/platform/private-postgres/postmaster.js';
import { atFileEnd } from '../clean-up.js';
import { databaseAt, type TestDatabase } from '../database.js';
import { until } from '../until.js';

export interface OwnPostgres extends TestDatabase {
  /** With no checkpoint and no goodbye, so that the next start has to recover. */
  crash(): Promise<void>;
  start(settings?: Record<string, string>): Promise<void>;
  cluster: Cluster;
}

/** A Postgres that no other test uses, and that can therefore be taken away. */
export async function startOwnPostgres(): Promise<OwnPostgres> {
  const postgres = await startThrowawayPostgres();
  const { url, scratchDir } = postgres;
  atFileEnd(() => postgres.close());

  const [runtime, account] = [dirname(scratchDir), accountFor()];
  const binaries = await findBinaries({ account, scratch: runtime });
  const cluster = { folder: join(runtime, 'postgres'), logFile: join(runtime, 'postgres.log'), binaries, account };
  return {
    ...databaseAt(url),
    cluster,
    crash: () => crash(cluster),
    async start(settings) {
      await startServer(cluster, runtime, { fsync: 'off', ...settings });
    },
  };
}

export async function crash({ folder }: Cluster): Promise<void> {
  const postmaster = readPostmaster(folder)!;
  process.kill(postmaster.pid, 'SIGQUIT');
  await until(() => !isRunning(postmaster));
}
