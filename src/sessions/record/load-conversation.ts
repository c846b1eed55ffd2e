import type { Sql } from '../../platform/index.js';
import { RECORD_COLUMNS, type RecordRow, toRecord } from './load-run.js';
import type { RunState } from './run-record.js';

/** A whole session as it stood at one event of its log. */
export interface Conversation {
  /** What happened after this seq is not in it, and all that happened before is. */
  cursor: number;
  /** Oldest first. */
  runs: RunState[];
  /** What had been streamed of the open message, if there was one. */
  openText: string;
}

// One statement, and so one snapshot of the database.
const LOAD = `
  SELECT session."lastSeq" AS cursor, ${RECORD_COLUMNS},
    (SELECT string_agg(body ->> 'delta', '' ORDER BY seq) FROM tercet.event
     WHERE run."openMessageId" IS NOT NULL AND "sessionId" = session.id AND seq > run."firstSeq"
       AND body ->> 'messageId' = run."openMessageId"::text) AS streamed
  FROM tercet.session JOIN tercet.run ON run."sessionId" = session.id
  WHERE session.id = $1
  ORDER BY run.turn`;

/** It has no runs if there is no such session. The caller has checked who may see it. */
export async function loadConversation(sql: Sql, sessionId: string): Promise<Conversation> {
  const rows = await sql.query<RecordRow & { cursor: number; streamed: string | null }>(LOAD, [sessionId]);
  return {
    cursor: rows[0]?.cursor ?? 0,
    runs: rows.map(({ cursor: _cursor, streamed: _streamed, ...record }) => toRecord(record)),
    openText: rows.find(({ streamed }) => streamed !== null)?.streamed ?? '',
  };
}
