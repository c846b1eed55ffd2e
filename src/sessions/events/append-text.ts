import type { Sql } from '../../platform/index.js';
import type { EventBody, LoggedEvent } from './event.js';

// The fence is an UPDATE and not a read: only a row being updated is checked again after a wait, and a cancel may
// commit between this statement's snapshot and its lock.
const APPEND = `
  WITH input AS (
    SELECT * FROM json_to_recordset($1) AS input ("sessionId" uuid, "runId" uuid, epoch integer, body json)
  ), locked AS (
    SELECT id FROM tercet.session WHERE id = ANY ($2::uuid[]) FOR NO KEY UPDATE SKIP LOCKED
  ), fenced AS (
    UPDATE tercet.run SET "leaseUntil" = now() + $4 * interval '1 millisecond'
    FROM input JOIN locked ON locked.id = input."sessionId"
    WHERE run.id = ANY ($3::uuid[]) AND run.id = input."runId" AND run.epoch = input.epoch
    RETURNING input.*
  ), session AS (
    UPDATE tercet.session SET "lastSeq" = "lastSeq" + 1
    FROM fenced WHERE session.id = ANY ($2::uuid[]) AND session.id = fenced."sessionId"
    RETURNING fenced.*, session."lastSeq"
  )
  INSERT INTO tercet.event ("sessionId", seq, "runId", at, body)
  SELECT "sessionId", "lastSeq", "runId", $5, body FROM session
  RETURNING seq, "runId"`;

export interface RunText {
  sessionId: string;
  runId: string;
  epoch: number;
  body: Extract<EventBody, { type: 'TEXT_MESSAGE_CONTENT' }>;
}

/** Writes a piece of text for each of many runs. The result, by run, lacks those that are locked or no longer ours. */
export async function appendText(sql: Sql, texts: RunText[], leaseMs: number): Promise<Map<string, LoggedEvent>> {
  const at = new Date();
  const rows = await sql.query<{ seq: number; runId: string }>(APPEND, [
    JSON.stringify(texts),
    texts.map((text) => text.sessionId),
    texts.map((text) => text.runId),
    leaseMs,
    at,
  ]);
  const seqs = new Map(rows.map((row) => [row.runId, row.seq]));
  const written = new Map<string, LoggedEvent>();
  for (const { runId, body } of texts) {
    const seq = seqs.get(runId);
    if (seq !== undefined) written.set(runId, { seq, runId, at, body });
  }
  return written;
}
