import type { Sql } from '../../platform/index.js';
import { type StoredProgress, ToolCall } from '../entities/tool-call.entity.js';
import { type EventBody, type LoggedEvent, progressMessageId } from './event.js';

// Checked after the session's lock, so that no progress follows a call's result.
const APPEND = `
  WITH locked AS (
    SELECT id FROM tercet.session WHERE id = $1 FOR NO KEY UPDATE
  ), call AS (
    UPDATE tercet.tool_call SET progress = $3 FROM locked
    WHERE tool_call.id = $2 AND status IN ('RUNNING', 'DEFERRED') RETURNING "runId"
  ), session AS (
    UPDATE tercet.session SET "lastSeq" = "lastSeq" + 1, "oldestEventAt" = coalesce("oldestEventAt", $5)
    FROM call WHERE id = $1 RETURNING "lastSeq", "runId"
  )
  INSERT INTO tercet.event ("sessionId", seq, "runId", at, body) SELECT $1, "lastSeq", "runId", $5, $4 FROM session
  RETURNING seq, "runId", at, body`;

const CALLS_ABOVE = `
  WITH RECURSIVE above AS (
    SELECT "parentId", "parentCallId" FROM tercet.run WHERE id = $1
    UNION ALL SELECT run."parentId", run."parentCallId" FROM above JOIN tercet.run ON run.id = above."parentId"
  )
  SELECT call.id, call."sessionId" FROM above JOIN tercet.tool_call call ON call.id = above."parentCallId"`;

export type CallRef = Pick<ToolCall, 'id' | 'sessionId'>;

/** It changes nothing that a run goes by, and so needs no fence. No event, if the call has ended. */
export function appendProgress(sql: Sql, { id, sessionId }: CallRef, progress: StoredProgress): Promise<LoggedEvent[]> {
  const content = { toolCallId: id, ...progress };
  const body: EventBody = {
    type: 'ACTIVITY_SNAPSHOT',
    messageId: progressMessageId(id),
    activityType: 'progress',
    content,
  };
  return sql.query(APPEND, [sessionId, id, JSON.stringify(progress), JSON.stringify(body), new Date()]);
}

/** The calls that a child run works for, up to the one that the user sees. */
export function callsAbove(sql: Sql, runId: string): Promise<CallRef[]> {
  return sql.query(CALLS_ABOVE, [runId]);
}
