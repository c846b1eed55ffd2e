import type { Limits, Sql } from '../../platform/index.js';
import { RECORD_COLUMNS, type RecordRow, toRecord } from './load-run.js';
import type { RunState } from './run-record.js';

/** A session's newest visible turns, and all its unfinished ones, as they stood at one event of its log. */
export interface Conversation {
  /** What happened after this seq is not in it, and all that happened before is. */
  cursor: number;
  /** Oldest first. */
  runs: RunState[];
  /** What had been streamed of the open message, if there was one. */
  openText: string;
}

const bytesOf = (...columns: string[]) =>
  columns.map((column) => `coalesce(octet_length(${column}::text), 0)`).join(' + ');
const IN_TURN = '"sessionId" = $1 AND turn = run.turn';

// One statement, and so one snapshot of the database.
const LOAD = `
  WITH newest AS (
    SELECT id, turn, ${bytesOf('context', '"clientTools"')}
      + (SELECT coalesce(sum(${bytesOf('text', 'replay', 'documents', 'sources')}), 0) FROM tercet.message WHERE ${IN_TURN})
      + (SELECT coalesce(sum(${bytesOf('args', 'card')}), 0) FROM tercet.tool_call WHERE ${IN_TURN})
      + (SELECT coalesce(sum(${bytesOf('preview')}), 0) FROM tercet.approval WHERE "runId" = run.id) AS bytes
    FROM tercet.run WHERE "sessionId" = $1 AND "replacedBy" IS NULL ORDER BY turn DESC LIMIT $2
  ), wanted AS (
    SELECT id FROM (SELECT id, sum(bytes) OVER (ORDER BY turn DESC) - bytes AS newer FROM newest) sized WHERE newer < $3
    UNION SELECT unnest(queue) FROM tercet.session WHERE id = $1
    UNION SELECT $4::uuid
  )
  SELECT session."lastSeq" AS cursor, ${RECORD_COLUMNS},
    (SELECT string_agg(body ->> 'delta', '' ORDER BY seq) FROM tercet.event
     WHERE run."openMessageId" IS NOT NULL AND "sessionId" = session.id AND seq > run."firstSeq"
       AND body ->> 'messageId' = run."openMessageId"::text) AS streamed
  FROM tercet.session JOIN tercet.run ON run."sessionId" = session.id
  WHERE session.id = $1 AND run.id = ANY (ARRAY(SELECT id FROM wanted))
  ORDER BY run.turn`;

/** It has no runs if there is no such session. The caller has checked who may see it. `runId` is in it however old, and even if hidden. */
export async function loadConversation(
  sql: Sql,
  sessionId: string,
  { snapshotTurns, snapshotBytes }: Pick<Limits, 'snapshotTurns' | 'snapshotBytes'>,
  runId?: string,
): Promise<Conversation> {
  const rows = await sql.query<RecordRow & { cursor: number; streamed: string | null }>(LOAD, [
    sessionId,
    snapshotTurns,
    snapshotBytes,
    runId,
  ]);
  return {
    cursor: rows[0]?.cursor ?? 0,
    runs: rows.map(({ cursor: _cursor, streamed: _streamed, ...record }) => toRecord(record)),
    openText: rows.find(({ streamed }) => streamed !== null)?.streamed ?? '',
  };
}
