import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError } from '../errors/config-error.js';
import { type Account, canReach, handOver } from './account.js';
import type { Binaries } from './binaries.js';
import { type Postmaster, readPostmaster } from './postmaster.js';

export interface Cluster {
  /** Postgres's data directory. */
  folder: string;
  logFile: string;
  binaries: Binaries;
  account: Account;
}

const PORT = 5432;

/** No password: only the owner of the socket's folder can connect. Nothing is left for PG* variables to fill in. */
export function urlOf(socketFolder: string): string {
  return `postgres://tercet@localhost/postgres?host=${socketFolder}&port=${PORT}&sslmode=disable`;
}

/** Fills the cluster's folder, which is empty. */
export async function initialize(cluster: Cluster, { durable }: { durable: boolean }): Promise<void> {
  const options = ['--username=tercet', '--auth=trust', '--encoding=UTF8', '--locale=C'];
  const { child, exited } = launch(cluster, 'initdb', durable ? options : [...options, '--no-sync']);
  await exited;
  if (child.exitCode !== 0) throw failure(cluster, 'could not be set up');
}

/** Resolves once it takes connections, which after a crash is once it has recovered. */
export async function startServer(
  cluster: Cluster,
  socketFolder: string,
  settings: Record<string, string>,
): Promise<Postmaster> {
  const all = {
    listen_addresses: '',
    port: PORT,
    unix_socket_directories: socketFolder,
    max_connections: 300,
    timezone: 'UTC',
    // The role has the name of our schema, where an app's own tables would otherwise be made.
    search_path: 'public',
    log_checkpoints: 'off',
    ...settings,
  };
  const options = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const { child, exited } = launch(cluster, 'postgres', options);
  for (;;) {
    if (await Promise.race([exited.then(() => true), sleep(10, false)])) throw failure(cluster, 'did not start');
    const postmaster = readPostmaster(cluster.folder);
    if (postmaster?.ready && postmaster.pid === child.pid) {
      child.unref();
      return postmaster;
    }
  }
}

function launch(
  cluster: Cluster,
  program: string,
  options: string[],
): { child: ChildProcess; exited: Promise<unknown> } {
  handOver(cluster.folder, cluster.account);
  const log = openSync(cluster.logFile, 'a', 0o600);
  const folder = openSync(cluster.folder, 'r');
  // Under a home folder with mode 700 the account has no path to its data, so it is handed the open folder itself.
  const path = canReach(cluster.account, cluster.folder) ? cluster.folder : '/proc/self/fd/3';
  try {
    const child = spawn(join(cluster.binaries.folder, program), ['-D', path, ...options], {
      ...cluster.account,
      cwd: '/',
      env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' },
      stdio: ['ignore', log, log, folder],
      // Ctrl-C goes to the whole process group, and Postgres must outlast the runs that are being handed over.
      detached: true,
    });
    return { child, exited: new Promise((resolve) => child.once('exit', resolve).once('error', resolve)) };
  } finally {
    closeSync(log);
    closeSync(folder);
  }
}

function failure(cluster: Cluster, what: string): ConfigError {
  const lastLines = readFileSync(cluster.logFile, 'utf8').trim().split('\n').slice(-5).join('\n');
  return new ConfigError([
    `The private Postgres in ${cluster.folder} ${what}. To use another, set DATABASE_URL. It said:\n${lastLines}`,
  ]);
}
