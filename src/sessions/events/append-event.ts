import type { Sql } from '../../platform/index.js';
import type { EventBody, LoggedEvent } from './event.js';

const APPEND = `
  WITH session AS (
    UPDATE tercet.session SET "lastSeq" = "lastSeq" + 1, "oldestEventAt" = coalesce("oldestEventAt", $3)
    WHERE id = $1 RETURNING id, "lastSeq"
  )
  INSERT INTO tercet.event ("sessionId", seq, "runId", at, body)
  SELECT id, "lastSeq", $2, $3, $4 FROM session
  RETURNING seq, "runId", at, body`;

/** For an event that changes no run, and so needs no fence. */
export function appendEvent(sql: Sql, sessionId: string, runId: string, body: EventBody): Promise<LoggedEvent[]> {
  return sql.query(APPEND, [sessionId, runId, new Date(), JSON.stringify(body)]);
}
