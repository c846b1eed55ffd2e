import { expect } from '@jest/globals';
import type { TestDatabase } from './database.js';
import { faultsOfSession, type SessionSnapshot } from './invariants/session.js';

type Sql = TestDatabase['sql'];

const rowsOf = (table: string, columns: string, order: string, where = 'true') => `(
  SELECT coalesce(json_agg(row ORDER BY ${order}), '[]')
  FROM (SELECT ${columns} FROM tercet.${table} WHERE "sessionId" = session.id AND ${where}) row)`;

// One statement, so that it sees one moment even while workers commit.
const SNAPSHOT = `
  SELECT id, "lastSeq", "prunedSeq", queue, xmin::text AS version,
    ${rowsOf('run', 'id, turn, status, stage, "firstSeq", "lastSeq", "openMessageId", "finishedAt"', 'turn')} AS runs,
    ${rowsOf('message', 'id, "runId", role, text, turn, position', 'turn, position')} AS messages,
    ${rowsOf('tool_call', 'id, "runId", status, card IS NOT NULL AS "hasCard", turn, position', 'turn, position')} AS calls,
    ${rowsOf('event', 'seq, "runId", at, body', 'seq', 'seq > "prunedSeq"')} AS events,
    (SELECT coalesce(json_agg(run.id), '[]') FROM tercet.run JOIN tercet.approval ON "runId" = run.id
     WHERE run."sessionId" = session.id AND approval.status = 'PENDING') AS "runsAsking"
  FROM tercet.session WHERE $1::jsonb ->> id::text IS DISTINCT FROM xmin::text`;

/** Every change of a session writes its row, so one whose row is as it was need not be read again. */
const checked = new WeakMap<Sql, Record<string, string>>();

/** What must hold at every moment, and so after every test that goes through `useTercet`, whatever it was about. */
export async function checkInvariants({ sql }: Pick<TestDatabase, 'sql'>): Promise<void> {
  const versions = checked.get(sql) ?? {};
  checked.set(sql, versions);
  const sessions = await sql<SessionSnapshot & { version: string }>(SNAPSHOT, [JSON.stringify(versions)]);
  for (const { id, version } of sessions) versions[id] = version;
  const faults = sessions.flatMap((session) => faultsOfSession(session).map((fault) => `${session.id}: ${fault}`));
  expect({ brokenInvariants: faults.slice(0, 20) }).toEqual({ brokenInvariants: [] });
}
