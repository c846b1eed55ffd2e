import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A server, as its `postmaster.pid` describes it. The file may have outlived it. */
export interface Postmaster {
  pid: number;
  socketFolder: string;
  ready: boolean;
}

export function pidFileOf(cluster: string): string {
  return join(cluster, 'postmaster.pid');
}

export function readPostmaster(cluster: string): Postmaster | undefined {
  const lines = readIfThere(pidFileOf(cluster))?.split('\n');
  return lines && { pid: Number(lines[0]), socketFolder: lines[4] ?? '', ready: lines[7]?.trim() === 'ready' };
}

/** False too for a zombie, and for another program that has the number since a restart of the machine or container. */
export function isRunning({ pid }: Postmaster): boolean {
  if (!(pid > 0)) return false;
  if (process.platform === 'linux') return /^\d+ \(postgres\) [^Z]/.test(readIfThere(`/proc/${pid}/stat`) ?? '');
  const { stdout } = spawnSync('ps', ['-p', String(pid), '-o', 'stat=,comm='], { encoding: 'utf8' });
  return /^[^Z].*postgres$/.test(stdout.trim());
}

/** Postgres's fast shutdown: it rolls back what is open and leaves nothing to recover. */
export async function stopServer(postmaster: Postmaster): Promise<void> {
  if (isRunning(postmaster)) process.kill(postmaster.pid, 'SIGINT');
  while (isRunning(postmaster)) await sleep(10);
}

function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}
