import type { Sql } from '../../platform/index.js';
import type { Run } from '../entities/run.entity.js';

const READ = `
  SELECT coalesce(string_agg(body ->> 'delta', '' ORDER BY seq), '') AS text FROM tercet.event
  WHERE "sessionId" = $1 AND seq > $2 AND body ->> 'messageId' = $3`;

/** What clients have been sent of the run's open message. */
export async function streamedText(sql: Sql, run: Run): Promise<string> {
  if (!run.openMessageId) return '';
  const [row] = await sql.query<{ text: string }>(READ, [run.sessionId, run.firstSeq, run.openMessageId]);
  return row?.text ?? '';
}
