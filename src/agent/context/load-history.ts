import type { Sql } from '../../platform/index.js';
import { isVisibleIn, toTurns, type Turn, turnColumns, type TurnsRow } from '../../sessions/index.js';
import type { Fact } from './remembered.js';

/** Stands for a session's turns from the first to `through`. */
export interface Summary {
  through: number;
  text: string;
}

/** What came before a turn, and is not hidden. */
export interface History {
  summary: Summary | null;
  /** Whether turns are missing between the two parts, because summaries have fallen behind. */
  hasGap: boolean;
  turns: Turn[];
  /** What is remembered of the user. */
  facts?: Fact[];
}

/** The visible turns from `first` on. */
export interface Window {
  first: number;
  turns: Turn[];
}

const MOST_TURNS = 200;
const STEP = 25;
/** No text comes to fewer tokens, by the estimate, so what lies further back could not be sent. */
const BYTES_PER_TOKEN = 3;

const VISIBLE = `"sessionId" = $1 AND turn < $2 AND ${isVisibleIn('$1')}`;
const IN_WINDOW = `${VISIBLE} AND turn >= (SELECT turn FROM by_size)`;
const UNSUMMARIZED = 'turn > coalesce((SELECT through FROM summary), 0)';

// Moving in steps, the oldest turn stays the same for a while, and so does the prefix that a provider has cached.
const LOAD = `
  WITH summary AS (
    SELECT through, text FROM tercet.summary WHERE "sessionId" = $1
  ), by_count AS (
    SELECT greatest(ceil(($2 - count(*) - ${MOST_TURNS}) / ${STEP}.0)::integer * ${STEP}, (SELECT through + 1 FROM summary), 1) AS turn
    FROM tercet.run WHERE "sessionId" = $1 AND turn < $2 AND "replacedBy" IS NOT NULL AND ${UNSUMMARIZED}
  ), by_size AS (
    SELECT coalesce(max(turn), (SELECT turn FROM by_count)) AS turn FROM (
      SELECT turn, sum(octet_length(text)) OVER (ORDER BY turn DESC) AS bytes FROM tercet.message
      WHERE ${VISIBLE} AND turn >= (SELECT turn FROM by_count)
    ) newest_first WHERE bytes > $3
  )
  SELECT (SELECT row_to_json(summary) FROM summary) AS summary, (SELECT turn FROM by_size) AS first,
    EXISTS (SELECT FROM tercet.run WHERE ${VISIBLE} AND ${UNSUMMARIZED} AND turn < (SELECT turn FROM by_size)) AS "hasGap",
    ${turnColumns(`${IN_WINDOW} AND turn >= $4`, IN_WINDOW)}`;

type Row = TurnsRow & Pick<History, 'summary' | 'hasGap'> & { first: number };

/**
 * One statement, bounded in turns and in bytes however long the session is. `known` is an earlier result.
 * What was said in its turns cannot have changed, so only their calls are read again: a card's button can be pressed at any time.
 */
export async function loadHistory(
  sql: Sql,
  sessionId: string,
  before: number,
  tokens: number,
  known: Window = { first: 1, turns: [] },
): Promise<History & Window> {
  if (before <= 1) return { summary: null, hasGap: false, first: 1, turns: [] };
  const newest = known.turns.at(-1);
  const [row] = await sql.query<Row>(LOAD, [sessionId, before, tokens * BYTES_PER_TOKEN, newest?.run.turn ?? 0]);
  const { summary, hasGap, first, messages } = row!;

  // The newest known turn is read again, because an edit hides it along with any other, and a thread that was deleted and begun anew has the same session id.
  const joins = !newest || (messages[0]?.id === newest.messages[0]?.id && known.first <= first);
  if (!joins) return loadHistory(sql, sessionId, before, tokens);
  return {
    summary,
    hasGap,
    first,
    turns: toTurns(
      row!,
      known.turns.filter(({ run }) => run.turn >= first),
    ),
  };
}
