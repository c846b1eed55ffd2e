import type { Sql } from '../../platform/index.js';
import { toTurns, type Turn, turnColumns, type TurnsRow } from '../../sessions/index.js';

/** Stands for a session's turns from the first to `through`. */
export interface Summary {
  through: number;
  text: string;
}

/** What came before a turn. If summaries have fallen behind, there is a gap between the two parts. */
export interface History {
  summary: Summary | null;
  turns: Turn[];
}

const MOST_TURNS = 200;
const STEP = 25;
/** No text comes to fewer tokens, by the estimate, so what lies further back could not be sent. */
const BYTES_PER_TOKEN = 3;

const LOAD = `
  WITH summary AS (
    SELECT through, text FROM tercet.summary WHERE "sessionId" = $1
  ), by_count AS (
    SELECT greatest($2, (SELECT through + 1 FROM summary)) AS turn
  ), by_size AS (
    SELECT coalesce(max(turn), (SELECT turn FROM by_count)) AS turn FROM (
      SELECT turn, sum(octet_length(text)) OVER (ORDER BY turn DESC) AS bytes FROM tercet.message
      WHERE "sessionId" = $1 AND turn >= (SELECT turn FROM by_count) AND turn < $3
    ) newest_first WHERE bytes > $4
  )
  SELECT (SELECT row_to_json(summary) FROM summary) AS summary,
    ${turnColumns('"sessionId" = $1 AND turn >= (SELECT turn FROM by_size) AND turn < $3')}`;

/** One statement, bounded in turns and in bytes however long the session is. */
export async function loadHistory(sql: Sql, sessionId: string, before: number, tokens: number): Promise<History> {
  if (before <= 1) return { summary: null, turns: [] };
  // Moving in steps, the oldest turn stays the same for a while, and so does the prefix that a provider has cached.
  const from = Math.ceil((before - MOST_TURNS) / STEP) * STEP;
  const values = [sessionId, from, before, tokens * BYTES_PER_TOKEN];
  const [row] = await sql.query<TurnsRow & Pick<History, 'summary'>>(LOAD, values);
  return { summary: row!.summary, turns: toTurns(row!) };
}
