import type { Sql } from '../../../platform/index.js';
import type { LoggedEvent } from '../event.js';
import { type Texts, unpack } from './pack-format.js';

const NEXT = `
  SELECT "firstSeq", data FROM tercet.event_pack WHERE "sessionId" = $1 AND "lastSeq" > $2 ORDER BY "lastSeq" LIMIT 1`;
const TEXTS = 'SELECT json_object_agg(id, text) AS texts FROM tercet.message WHERE id = ANY ($1::uuid[])';

/** The events after a seq in the first pack that has any. They begin later if the next ones have been removed. */
export async function readPack(sql: Sql, sessionId: string, after: number): Promise<LoggedEvent[]> {
  const [row] = await sql.query<{ firstSeq: number; data: Buffer }>(NEXT, [sessionId, after]);
  const loadTexts = async (ids: string[]) => (await sql.query<{ texts: Texts | null }>(TEXTS, [ids]))[0]?.texts ?? {};
  const events = row && (await unpack(row, loadTexts));
  return events?.filter(({ seq }) => seq > after) ?? [];
}

/** The packed events with a seq in the range, a pack at a time. */
export async function* readPacks(
  sql: Sql,
  sessionId: string,
  first: number,
  last: number,
): AsyncGenerator<LoggedEvent[]> {
  for (let after = first - 1; after < last;) {
    const events = await readPack(sql, sessionId, after);
    yield events.filter(({ seq }) => seq <= last);
    after = events.at(-1)?.seq ?? last;
  }
}
