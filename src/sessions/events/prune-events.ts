import type { Transaction } from '../../platform/index.js';
import type { Run } from '../entities/run.entity.js';

const BATCH = 5000;

const LOCK_NEXT = `
  SELECT id, "prunedSeq", "lastSeq" FROM tercet.session WHERE "oldestEventAt" < $1
  ORDER BY "oldestEventAt" LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED`;

const FIRST_YOUNG = `
  SELECT seq, at FROM tercet.event WHERE "sessionId" = $1 AND seq > $2 AND at >= $3 ORDER BY seq LIMIT 1`;

const SPANS = `
  SELECT "firstSeq", "lastSeq", "finishedAt" FROM tercet.run
  WHERE "sessionId" = $1 AND "firstSeq" <= $3 AND ("lastSeq" > $2 OR "finishedAt" IS NULL) ORDER BY turn`;

// Readers go by "prunedSeq", so the rows behind it can go a batch at a time. The session stays due until they have.
const REMOVE = `
  WITH removed AS (
    DELETE FROM tercet.event WHERE "sessionId" = $1
      AND seq <= least($2, (SELECT min(seq) FROM tercet.event WHERE "sessionId" = $1) + ${BATCH - 1})
    RETURNING seq
  )
  UPDATE tercet.session SET "prunedSeq" = $2,
    "oldestEventAt" = CASE WHEN (SELECT max(seq) FROM removed) < $2 THEN "oldestEventAt" ELSE $3 END
  WHERE id = $1`;

export type Span = Pick<Run, 'firstSeq' | 'lastSeq' | 'finishedAt'>;

/** The last seq up to `lastOld` at which the log can be cut without cutting a run. `runs` are oldest first. */
export function cutBetween(runs: Span[], lastOld: number): number {
  return runs.reduceRight(
    (cut, { firstSeq, lastSeq, finishedAt }) =>
      firstSeq <= cut && (!finishedAt || cut < lastSeq) ? firstSeq - 1 : cut,
    lastOld,
  );
}

/** Removes a batch of one session's events from before `cutoff`. False if no session has any to look at. */
export async function pruneEvents(transaction: Transaction, cutoff: Date): Promise<boolean> {
  const [session] = await transaction.query<{ id: string; prunedSeq: number; lastSeq: number }>(LOCK_NEXT, [cutoff]);
  if (!session) return false;
  const { id, prunedSeq, lastSeq } = session;
  const [young] = await transaction.query<{ seq: number; at: Date }>(FIRST_YOUNG, [id, prunedSeq, cutoff]);
  const lastOld = young ? young.seq - 1 : lastSeq;
  const cut = Math.max(prunedSeq, cutBetween(await transaction.query<Span>(SPANS, [id, prunedSeq, lastOld]), lastOld));
  // Old events that a run holds back can go only once a later event has aged, so they do not keep the session due.
  await transaction.query(REMOVE, [id, cut, cut === lastSeq ? null : (young?.at ?? new Date())]);
  return true;
}
