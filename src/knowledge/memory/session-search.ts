import { Injectable } from '@nestjs/common';
import type { Owner } from '../../auth/index.js';
import { columnsOf, Database, Settings, stemsOf, storableText } from '../../platform/index.js';
import { isVisibleIn, Session } from '../../sessions/index.js';

const QUERY_CHARS = 500;
const MOST_WORDS = 12;
const SEARCHED_CHARS = 20_000;
const EXCERPT_CHARS = 400;

/** `turn` is the one that fits best, and `pattern` the rarest of the words in it. */
export type Match = Session & { turn: number; pattern: string };

interface Excerpt {
  title: string;
  at: Date;
  messages: { role: string; text: string }[];
}

// A word counts for more the fewer turns have it. What scores under half of the best shares only small words with the query.
const FIND = `
  WITH recent AS (
    SELECT id FROM tercet.session WHERE "tenantId" = $1 AND "userId" = $2 AND "parentId" IS NULL AND id IS DISTINCT FROM $3
    ORDER BY "updatedAt" DESC, id DESC LIMIT $5
  ), said AS MATERIALIZED (
    SELECT message.* FROM recent, LATERAL (
      SELECT "sessionId", turn, substr(text, 1, ${SEARCHED_CHARS}) AS text FROM tercet.message
      WHERE "sessionId" = recent.id AND text <> '' AND role <> 'SYSTEM' AND ${isVisibleIn('recent.id')}
      ORDER BY turn DESC, position DESC
    ) message LIMIT $5
  ), hit AS (
    SELECT "sessionId", turn, pattern, ln(1 + (SELECT count(*) FROM said)::float8 / count(*) OVER (PARTITION BY pattern)) AS weight
    FROM unnest($4::text[]) pattern JOIN said ON text ~ pattern GROUP BY "sessionId", turn, pattern
  ), best AS (
    SELECT DISTINCT ON ("sessionId") "sessionId", turn, sum(weight) AS score, (array_agg(pattern ORDER BY weight DESC))[1] AS pattern
    FROM hit GROUP BY "sessionId", turn ORDER BY "sessionId", score DESC, turn DESC
  )
  SELECT ${columnsOf(Session, 'session')}, turn, pattern FROM best JOIN tercet.session ON session.id = "sessionId"
  WHERE score > (SELECT max(score) FROM best) / 2 ORDER BY score DESC, "updatedAt" DESC LIMIT $6`;

const TURN = `
  SELECT role, substr(text, 1, ${SEARCHED_CHARS}) AS text, "createdAt" FROM tercet.message
  WHERE "sessionId" = $1 AND turn = $2 AND text <> '' ORDER BY position LIMIT 4`;

/** Reads a user's newest messages at each search. An index would cost every message a write. */
@Injectable()
export class SessionSearch {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  find({ tenantId, userId }: Owner, query: string, most: number, except?: string): Promise<Match[]> {
    const stems = [...new Set(stemsOf(query.slice(0, QUERY_CHARS)))].sort((a, b) => b.length - a.length);
    const patterns = stems.slice(0, MOST_WORDS).map(inAnyCase);
    return this.database.query(FIND, [tenantId, userId, except, patterns, this.settings.limits.searchedMessages, most]);
  }

  async excerptOf({ id, title, turn, pattern, updatedAt }: Match): Promise<Excerpt> {
    const rows = await this.database.query<{ role: string; text: string; createdAt: Date }>(TURN, [id, turn]);
    const messages = rows.map(({ role, text }) => {
      const start = Math.max(
        0,
        Math.min(text.search(new RegExp(pattern, 'u')) - EXCERPT_CHARS / 2, text.length - EXCERPT_CHARS),
      );
      return { role: role.toLowerCase(), text: storableText(text.slice(start, start + EXCERPT_CHARS)) };
    });
    return { title, at: rows[0]?.createdAt ?? updatedAt, messages };
  }
}

/** A stem holds only letters and digits. Postgres's own folding of case depends on the database's locale. */
function inAnyCase(stem: string): string {
  const letters = Array.from(stem, (letter) =>
    letter.toUpperCase().length === letter.length ? `[${letter}${letter.toUpperCase()}]` : letter,
  );
  return (/^[a-z\d]/.test(stem) ? '(?<![a-zA-Z0-9])' : '') + letters.join('');
}
