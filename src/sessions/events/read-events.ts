import type { Sql } from '../../platform/index.js';
import { eventPage } from './event-page.js';
import type { LoggedEvent } from './event.js';
import { readPack } from './packs/read-packs.js';

const READ = `
  SELECT session."lastSeq", session."prunedSeq", event.seq, event."runId", event.at, event.body
  FROM tercet.session LEFT JOIN LATERAL ${eventPage('session.id', '$2')} event ON true
  WHERE session.id = $1
  ORDER BY event.seq`;

export interface EventPage {
  events: LoggedEvent[];
  lastSeq: number;
  /** Set if the events from the cursor up to this seq have been removed. */
  removedThrough?: number;
}

type Row = { lastSeq: number; prunedSeq: number } & (LoggedEvent | { seq: null });

/** Undefined when the session is gone. */
export async function readEvents(sql: Sql, sessionId: string, after: number): Promise<EventPage | undefined> {
  const rows = await sql.query<Row>(READ, [sessionId, after]);
  if (!rows[0]) return undefined;
  const { lastSeq, prunedSeq } = rows[0];
  if (after < prunedSeq) {
    const events = await readPack(sql, sessionId, after);
    const follows = events[0]?.seq === after + 1;
    return follows
      ? { events, lastSeq }
      : { events: [], lastSeq, removedThrough: (events[0]?.seq ?? prunedSeq + 1) - 1 };
  }
  const events = rows.flatMap((row) =>
    row.seq === null ? [] : [{ seq: row.seq, runId: row.runId, at: row.at, body: row.body }],
  );
  return { events, lastSeq };
}
