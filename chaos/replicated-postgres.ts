import { execFile } from 'node:child_process';
import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { handOver } from '../src/platform/private-postgres/account.js';
import { type Cluster, urlOf } from '../src/platform/private-postgres/cluster.js';
import { atFileEnd } from '../test/support/clean-up.js';
import { databaseAt } from '../test/support/database.js';
import { crash, startOwnPostgres } from '../test/support/fleet/own-postgres.js';
import type { Setup } from './setups.js';

/**
 * A primary whose commits wait for its standby. Losing it is for good: its data is deleted, the standby is promoted and takes
 * over the address, and gets a new standby of its own.
 */
export async function startReplicatedPostgres(): Promise<Setup> {
  const { cluster: first } = await startOwnPostgres();
  const runtime = dirname(first.folder);
  const address = join(runtime, 'primary');
  const program = (name: string, ...args: string[]) =>
    promisify(execFile)(join(first.binaries.folder, name), args, { ...first.account, cwd: '/' });

  let copies = 0;
  async function startStandby(primarySockets: string): Promise<Cluster> {
    const home = join(runtime, `copy-${++copies}`);
    const cluster = { ...first, folder: join(home, 'postgres') };
    mkdirSync(home);
    handOver(home, first.account);
    const from = ['--host', primarySockets, '--username', 'tercet'];
    await program(
      'pg_basebackup',
      ...from,
      '--pgdata',
      cluster.folder,
      '--write-recovery-conf',
      '--checkpoint=fast',
      '--no-sync',
      '--no-manifest',
    );
    const settings = `-k ${home} -h '' -N 300 -F -c search_path=public -c synchronous_standby_names='*' -c wal_keep_size=1GB`;
    await program('pg_ctl', 'start', '--pgdata', cluster.folder, '--log', join(home, 'log'), '--options', settings);
    return cluster;
  }

  let primary = first;
  let standby = await startStandby(runtime);
  async function losePostgres(forMs: number): Promise<void> {
    await crash(primary);
    await Promise.all([sleep(forMs), primary !== first && rm(dirname(primary.folder), { recursive: true })]);
    primary = standby;
    await program('pg_ctl', 'promote', '--pgdata', primary.folder);
    symlinkSync(dirname(primary.folder), `${address}.next`);
    renameSync(`${address}.next`, address);
    standby = await startStandby(dirname(primary.folder));
  }

  // The first server waits for no standby, so it is replaced before anything is stored.
  await losePostgres(0);
  atFileEnd(() => Promise.all([crash(primary), crash(standby)]));
  return { database: databaseAt(urlOf(address)), losePostgres };
}
