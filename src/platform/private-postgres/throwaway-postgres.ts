import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { accountFor, makeRuntimeFolder } from './account.js';
import { findBinaries } from './binaries.js';
import { initialize, startServer, urlOf } from './cluster.js';
import type { PrivatePostgres } from './private-postgres.js';

export interface ThrowawayPostgres extends PrivatePostgres {
  /** For other files that should vanish with it. */
  scratchDir: string;
}

// Its stdin closes when Tercet closes it or dies in any way, so not even kill -9 leaves a server or a folder.
// A round may find initdb still at work or the server not yet up; taking their folder away ends those too.
const CLEAN_UP = `
  read -r _
  rounds=0
  while [ -d "$1" ] && [ $((rounds += 1)) -le 500 ]; do
    if read -r pid < "$1/postgres/postmaster.pid" && [ "$pid" -gt 0 ] && kill -QUIT "$pid"
    then sleep 0.02
    else rm -rf "$1"
    fi
  done
  rm -rf "$1"`;

/** A Postgres for one evaluation or test run, which does not wait for the disk. */
export async function startThrowawayPostgres(): Promise<ThrowawayPostgres> {
  const account = accountFor();
  const runtime = makeRuntimeFolder(account);
  const cleaner = spawn('/bin/sh', ['-c', CLEAN_UP, 'tercet-clean-up', runtime], {
    cwd: '/',
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  const cleaned = once(cleaner, 'exit');
  const close = async () => {
    cleaner.stdin.end();
    await cleaned;
  };

  try {
    const binaries = await findBinaries({ account, scratch: runtime });
    const cluster = { folder: join(runtime, 'postgres'), logFile: join(runtime, 'postgres.log'), binaries, account };
    const scratchDir = join(runtime, 'scratch');
    for (const folder of [cluster.folder, scratchDir]) mkdirSync(folder, { mode: 0o700 });
    await initialize(cluster, { durable: false });
    await startServer(cluster, runtime, { fsync: 'off', full_page_writes: 'off' });
    return { url: urlOf(runtime), embedded: binaries.embedded, scratchDir, close };
  } catch (error) {
    await close();
    throw error;
  }
}
