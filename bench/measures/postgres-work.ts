import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomUUID } from 'node:crypto';
import { keepBusy, oneByOne } from '../harness/samples.ts';
import type { Subject } from '../harness/subject.ts';
import type { User } from '../harness/user.ts';
import { bookingRequest } from '../workload.ts';
import type { Method } from './measure.ts';
import { storedBytes } from './stored-bytes.ts';

const TICK_MS = 10;
const WAL = `SELECT pg_wal_lsn_diff(pg_current_wal_lsn(), '0/0')::float8 AS bytes, (SELECT min(pid) FROM pg_stat_activity WHERE backend_type = 'checkpointer') AS pid`;

/** The fields of Linux's /proc/PID/stat, from the third on. None for a process that has just ended. */
function statOf(pid: number | string): number[] {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number);
  } catch {
    return [];
  }
}

/** So far, by all of Postgres's processes, those that have ended included. */
async function workDone(subject: Subject): Promise<{ cpuMs: number; walBytes: number }> {
  const [{ bytes, pid }] = (await subject.sql(WAL)) as [{ bytes: number; pid: number }];
  const postmaster = statOf(pid)[1];
  if (!postmaster) throw new Error("It needs Linux's /proc.");
  const children = readdirSync('/proc')
    .map(statOf)
    .filter((stat) => stat[1] === postmaster);
  const ticks = [statOf(postmaster), ...children].flatMap((stat) => stat.slice(11, 15));
  return { cpuMs: ticks.reduce((sum, each) => sum + each, 0) * TICK_MS, walBytes: bytes };
}

async function perRun(subject: Subject, runs: number, work: () => Promise<unknown>) {
  const before = await workDone(subject);
  await work();
  const after = await workDone(subject);
  return { ms: (after.cpuMs - before.cpuMs) / runs, kb: (after.walBytes - before.walBytes) / runs / 1000 };
}

async function book(user: User): Promise<void> {
  const reference = randomUUID();
  await user.approve(reference, (await user.askUntilPaused(reference, bookingRequest(reference))).interruptId);
}

export const postgresWork: Method = async (subject, { clients, countedRuns }) => {
  const users = Array.from({ length: clients }, () => subject.user());
  const measure = (runs: number, turn: (user: User) => Promise<unknown>) =>
    perRun(subject, runs, () =>
      keepBusy(
        users.map((user) => () => turn(user)),
        { runs, ms: 0 },
      ),
    );
  const plain = await measure(countedRuns, (user) => user.ask());
  await measure(countedRuns / 4, book);
  const booked = await measure(countedRuns / 2, book);
  await subject.server.stop();

  const [{ runs }] = (await subject.sql('SELECT count(*)::integer AS runs FROM tercet.run')) as [{ runs: number }];
  const packing = await perRun(subject, runs, () =>
    subject.start({ BENCH_PACK_AT_ONCE: 'true' }).then(() => allPacked(subject)),
  );
  return {
    plainPostgresMs: plain.ms,
    plainWalKb: plain.kb,
    toolPostgresMs: booked.ms,
    toolWalKb: booked.kb,
    packingPostgresMs: packing.ms,
    packingWalKb: packing.kb,
  };
};

/** Each turn gets a pack of its own, which is the costly case. */
export const packedBytes: Method = async (subject, { window }) => {
  await subject.server.stop();
  await subject.start({ BENCH_PACK_AT_ONCE: 'true' });
  const [user, threadId] = [subject.user(), randomUUID()];
  let turn = 0;
  const ask = () => user.ask(threadId, ++turn).then(() => allPacked(subject));
  await ask();
  const before = await storedBytes(subject);
  await oneByOne(window, ask);
  return { packedBytes: ((await storedBytes(subject)).all - before.all) / window };
};

async function allPacked(subject: Subject): Promise<void> {
  while ((await subject.sql('SELECT FROM tercet.session WHERE "oldestEventAt" IS NOT NULL LIMIT 1')).length > 0)
    await sleep(200);
}
