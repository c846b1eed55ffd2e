import type { Sql, Transaction } from '../../../platform/index.js';
import type { Run } from '../../entities/run.entity.js';
import { eventPage } from '../event-page.js';
import type { LoggedEvent } from '../event.js';
import { pack, type Texts } from './pack-format.js';

/** They stay locked for as long as packing a page of each takes. */
const SESSIONS = 50;
/** Each pack of a longer text would load all of it, so its deltas are kept whole. */
const TEXT_BYTES = 64 * 1024;
const REMOVED_AT_ONCE = 1000;

const LOCK_DUE = `
  SELECT id FROM tercet.session WHERE "oldestEventAt" < $1
  ORDER BY "oldestEventAt" LIMIT ${SESSIONS} FOR NO KEY UPDATE SKIP LOCKED`;

const READ = `
  SELECT id, "prunedSeq", "lastSeq", coalesce(page.events, '[]') AS events, coalesce(runs.spans, '[]') AS spans,
    (SELECT coalesce(json_object_agg(id, text), '{}') FROM tercet.message
     WHERE "sessionId" = session.id AND turn = ANY (runs.turns) AND role = 'ASSISTANT' AND octet_length(text) <= ${TEXT_BYTES}) AS texts
  FROM tercet.session,
    LATERAL (SELECT json_agg(event ORDER BY seq) AS events, max(seq) FROM ${eventPage('session.id', 'session."prunedSeq"')} event) page,
    LATERAL (
      SELECT array_agg(turn) AS turns, json_agg(run ORDER BY turn) AS spans FROM (
        SELECT turn, "firstSeq", "lastSeq", "finishedAt" FROM tercet.run
        WHERE "sessionId" = session.id AND "firstSeq" <= page.max AND ("lastSeq" > session."prunedSeq" OR "finishedAt" IS NULL)
      ) run
    ) runs
  WHERE id = ANY ($1::uuid[])`;

const WRITE = `
  WITH cut AS (
    SELECT * FROM json_to_recordset($2)
      AS cut (id uuid, "firstSeq" integer, "lastSeq" integer, at timestamptz, data text, "dueAt" timestamptz)
  ), packed AS (
    INSERT INTO tercet.event_pack ("sessionId", at, "firstSeq", "lastSeq", data)
    SELECT id, at, "firstSeq", "lastSeq", decode(data, 'base64') FROM cut WHERE data IS NOT NULL
  ), removed AS (
    DELETE FROM tercet.event USING cut WHERE "sessionId" = ANY ($1::uuid[]) AND "sessionId" = cut.id AND seq <= cut."lastSeq"
  )
  UPDATE tercet.session SET "prunedSeq" = cut."lastSeq", "oldestEventAt" = cut."dueAt"
  FROM cut WHERE session.id = ANY ($1::uuid[]) AND session.id = cut.id`;

// Only a run that was retried, or is longer than a pack, can have begun in a pack and ended after it.
const REMOVE = `
  DELETE FROM tercet.event_pack WHERE ("sessionId", "lastSeq") IN (
    SELECT "sessionId", "lastSeq" FROM tercet.event_pack pack
    WHERE at < $1 AND NOT EXISTS (
      SELECT FROM tercet.run
      WHERE "sessionId" = pack."sessionId" AND "firstSeq" <= pack."lastSeq" AND ("finishedAt" IS NULL OR "finishedAt" >= $1)
    )
    ORDER BY at LIMIT ${REMOVED_AT_ONCE} FOR UPDATE SKIP LOCKED
  ) RETURNING 1`;

export type Span = Pick<Run, 'firstSeq' | 'lastSeq' | 'finishedAt'>;

/** The last seq up to `lastOld` at which the log can be cut without cutting a run. `runs` are oldest first. */
export function cutBetween(runs: Span[], lastOld: number): number {
  return runs.reduceRight(
    (cut, { firstSeq, lastSeq, finishedAt }) =>
      firstSeq <= cut && (!finishedAt || cut < lastSeq) ? firstSeq - 1 : cut,
    lastOld,
  );
}

/** A page of the log from `prunedSeq` on, with the runs that reach into it and their texts. */
interface Log {
  id: string;
  prunedSeq: number;
  lastSeq: number;
  events: LoggedEvent[];
  spans: Span[];
  texts: Texts;
}

/** Packs some sessions' events from before `cutoff`. False if no session has any to look at. */
export async function packEvents(transaction: Transaction, cutoff: Date): Promise<boolean> {
  const ids = (await transaction.query<{ id: string }>(LOCK_DUE, [cutoff])).map(({ id }) => id);
  if (ids.length === 0) return false;
  const cuts = (await transaction.query<Log>(READ, [ids])).map((log) => cutOf(log, cutoff));
  await transaction.query(WRITE, [ids, JSON.stringify(cuts)]);
  return true;
}

function cutOf({ id, prunedSeq, lastSeq, events, spans, texts }: Log, cutoff: Date) {
  for (const event of events) event.at = new Date(event.at);
  const young = events.find(({ at }) => at >= cutoff);
  const lastOld = young ? young.seq - 1 : (events.at(-1)?.seq ?? prunedSeq);
  const goesOn = !young && lastOld < lastSeq;
  const between = cutBetween(spans, lastOld);
  // A run that is longer than a page is split, once it has ended.
  const split = goesOn && between <= prunedSeq;
  const cut = split
    ? cutBetween(
        spans.filter(({ finishedAt }) => !finishedAt),
        lastOld,
      )
    : between;

  const packed = events.filter(({ seq }) => seq <= cut);
  const at = packed.at(-1)?.at;
  // Events that an unfinished run holds back do not keep the session due: the run's next commit makes it so.
  const dueAt = goesOn ? at : young?.at;
  const data = at && pack(packed, texts).toString('base64');
  return { id, firstSeq: prunedSeq + 1, lastSeq: Math.max(prunedSeq, cut), at, data, dueAt };
}

/** Removes some packs from before `cutoff`. True if there may be more. */
export async function removePacks(sql: Sql, cutoff: Date): Promise<boolean> {
  return (await sql.query(REMOVE, [cutoff])).length === REMOVED_AT_ONCE;
}
