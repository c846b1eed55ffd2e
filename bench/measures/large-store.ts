import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Subject } from '../harness/subject.ts';
import { bookingRequest } from '../workload.ts';
import { copySession } from './copy-session.ts';
import { firstTurnsMs } from './first-token.ts';
import { warmUp } from './load.ts';
import type { Method } from './measure.ts';

const SWEEPING_MS = 3000;

const SCANS = `
  SELECT sum(seq_scan) FILTER (WHERE n_live_tup >= $1)::integer AS whole,
    sum(idx_scan) FILTER (WHERE relname = 'run')::integer AS indexed
  FROM pg_stat_user_tables WHERE schemaname = 'tercet'`;

const STORED = `
  SELECT (SELECT count(*) FROM tercet.event)::integer AS "storedEvents",
    (SELECT count(*) FROM tercet.run WHERE status = 'AWAITING_APPROVAL')::integer AS "storedPausedRuns"`;

export const largeStore: Method = async (subject, sizes, timed) => {
  const firstTurns = async () => {
    await warmUp(subject, sizes);
    await firstTurnsMs(subject, sizes.firstTurns);
    return firstTurnsMs(subject, 3 * sizes.firstTurns);
  };
  const smallStoreMs = await firstTurns();

  // A paused run has more than ten events.
  const threadId = randomUUID();
  await subject.user().askUntilPaused(threadId, bookingRequest(threadId));
  await copySession(subject, threadId, sizes.pausedRuns);
  const largeStoreMs = await timed(firstTurns);

  const [stored] = await subject.sql<{ storedEvents: number; storedPausedRuns: number }>(STORED);
  return { ...stored, smallStoreMs, largeStoreMs, tableScans: await scansWhileIdle(subject, sizes.pausedRuns) };
};

/** Postgres is only sure to have counted a connection's scans once it has closed, so this is a process's whole life. */
async function scansWhileIdle(subject: Subject, largeRows: number): Promise<number> {
  const stopAndCount = async () => {
    await subject.server.stop();
    await sleep(500);
    const [counts] = await subject.sql<{ whole: number | null; indexed: number }>(SCANS, [largeRows]);
    if (counts?.whole == null) throw new Error('Postgres knows of no large table.');
    return { ...counts, whole: counts.whole };
  };
  const before = await stopAndCount();
  await subject.start();
  await sleep(SWEEPING_MS);
  const after = await stopAndCount();
  if (after.whole === before.whole && after.indexed === before.indexed) throw new Error('The sweeper did not run.');
  return after.whole - before.whole;
}
