import type { Sql } from '../../platform/index.js';
import type { LoggedEvent } from './event.js';

const PAGE_SIZE = 200;
/** A reader that stalls keeps its page, so a page ends with the event that takes it past this. */
const PAGE_BYTES = 128 * 1024;

const READ = `
  SELECT session."lastSeq", session."prunedSeq", event.seq, event."runId", event.at, event.body
  FROM tercet.session
  LEFT JOIN LATERAL (
    SELECT seq, "runId", at, body,
      sum(octet_length(body::text)) OVER (ORDER BY seq ROWS UNBOUNDED PRECEDING) - octet_length(body::text) AS "bytesBefore"
    FROM tercet.event
    WHERE "sessionId" = session.id AND seq > $2 ORDER BY seq LIMIT ${PAGE_SIZE}
  ) event ON event."bytesBefore" < ${PAGE_BYTES}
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
