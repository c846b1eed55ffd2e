import type { Sql } from '../../platform/index.js';
import type { LoggedEvent } from './event.js';

const PAGE_SIZE = 200;

const READ = `
  SELECT session."lastSeq", session."prunedSeq", event.*
  FROM tercet.session
  LEFT JOIN LATERAL (
    SELECT seq, "runId", at, body FROM tercet.event
    WHERE "sessionId" = session.id AND seq > $2 ORDER BY seq LIMIT ${PAGE_SIZE}
  ) event ON true
  WHERE session.id = $1
  ORDER BY event.seq`;

export interface EventPage {
  events: LoggedEvent[];
  lastSeq: number;
  prunedSeq: number;
}

type Row = Omit<EventPage, 'events'> & (LoggedEvent | { seq: null });

/** Undefined when the session is gone. */
export async function readEvents(sql: Sql, sessionId: string, after: number): Promise<EventPage | undefined> {
  const rows = await sql.query<Row>(READ, [sessionId, after]);
  if (!rows[0]) return undefined;
  const events = rows.flatMap((row) =>
    row.seq === null ? [] : [{ seq: row.seq, runId: row.runId, at: row.at, body: row.body }],
  );
  return { events, lastSeq: rows[0].lastSeq, prunedSeq: rows[0].prunedSeq };
}
