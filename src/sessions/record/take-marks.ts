import type { Sql } from '../../platform/index.js';
import type { Passage, Source } from '../entities/passage.js';

const TAKE = 'UPDATE tercet.session SET marks = marks + $2 WHERE id = $1 RETURNING marks - $2 AS used';

/** Numbers passages on from the session's last, so that a mark from an earlier turn can never name another passage. */
export async function withMarks(sql: Sql, sessionId: string, passages: Passage[]): Promise<Source[]> {
  if (passages.length === 0) return [];
  const [row] = await sql.query<{ used: number }>(TAKE, [sessionId, passages.length]);
  return passages.map((passage, index) => ({ ...passage, mark: (row?.used ?? 0) + index + 1 }));
}
