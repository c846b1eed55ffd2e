import type { Subject } from '../harness/subject.ts';

const OF_SESSION = '"sessionId" = $1';
const OF_RUNS = '"runId" IN (SELECT id FROM tercet.run WHERE "sessionId" = $1)';

const TABLES = {
  session: 'id = $1',
  run: OF_SESSION,
  message: OF_SESSION,
  tool_call: OF_SESSION,
  approval: OF_SESSION,
  todo: OF_RUNS,
  model_call: OF_RUNS,
  event: OF_SESSION,
};

const END_OF_UUID = /(?<=[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{4})[\da-f]{8}/g;
const MARK = '########';

export const idOfCopy = (id: string, copy: number) => id.replace(END_OF_UUID, copy.toString(16).padStart(8, '0'));

/** Multiplies the rows that Tercet really wrote for a thread. In each copy, every UUID ends in the copy's number. */
export async function copySession(subject: Subject, threadId: string, copies: number) {
  const find = 'SELECT id, "lastSeq" FROM tercet.session WHERE "threadId" = $1';
  const [session] = await subject.sql<{ id: string; lastSeq: number }>(find, [threadId]);
  if (!session) throw new Error(`The thread ${threadId} was not stored.`);
  for (const [table, where] of Object.entries(TABLES)) {
    const read = `SELECT coalesce(json_agg(row), '[]')::text AS rows FROM tercet.${table} row WHERE ${where}`;
    const [original] = await subject.sql<{ rows: string }>(read, [session.id]);
    await subject.sql(
      `INSERT INTO tercet.${table} SELECT row.* FROM generate_series(1, $2) copy,
        json_populate_recordset(NULL::tercet.${table}, replace($1, '${MARK}', lpad(to_hex(copy), 8, '0'))::json) row`,
      [original?.rows.replace(END_OF_UUID, MARK), copies],
    );
  }
  // What would have happened by itself while so much was stored, and should not happen during a measure.
  await subject.sql('VACUUM ANALYZE');
  await subject.sql('CHECKPOINT');
  return session;
}
