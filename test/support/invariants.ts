import { expect } from '@jest/globals';
import { unpack } from '../../src/sessions/events/packs/pack-format.js';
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
    ${rowsOf('event_pack', `"firstSeq", "lastSeq", encode(data, 'base64') AS data`, '"lastSeq"')} AS packs,
    (SELECT coalesce(json_agg(run.id), '[]') FROM tercet.run JOIN tercet.approval ON "runId" = run.id
     WHERE run."sessionId" = session.id AND approval.status = 'PENDING') AS "runsAsking"
  FROM tercet.session WHERE $1::jsonb ->> id::text IS DISTINCT FROM xmin::text`;

type Stored = SessionSnapshot & { packs: { firstSeq: number; data: string }[] };

/** As if its packed events had stayed in their table. */
async function unpacked({ packs, ...session }: Stored): Promise<SessionSnapshot> {
  const texts = Object.fromEntries(session.messages.map(({ id, text }) => [id, text]));
  const pages = await Promise.all(
    packs.map(({ firstSeq, data }) => unpack({ firstSeq, data: Buffer.from(data, 'base64') }, async () => texts)),
  );
  const events = [...pages.flatMap((page) => page ?? []), ...session.events];
  return { ...session, events, prunedSeq: packs[0] ? packs[0].firstSeq - 1 : session.prunedSeq };
}

/** Every change of a session writes its row, so one whose row is as it was need not be read again. */
const checked = new WeakMap<Sql, Record<string, string>>();

/** What must hold at every moment, and so after every test that goes through `useTercet`, whatever it was about. */
export async function checkInvariants({ sql }: Pick<TestDatabase, 'sql'>): Promise<void> {
  const versions = checked.get(sql) ?? {};
  checked.set(sql, versions);
  const sessions = await sql<Stored & { version: string }>(SNAPSHOT, [JSON.stringify(versions)]);
  for (const { id, version } of sessions) versions[id] = version;
  const faults = (await Promise.all(sessions.map(unpacked))).flatMap((session) =>
    faultsOfSession(session).map((fault) => `${session.id}: ${fault}`),
  );
  expect({ brokenInvariants: faults.slice(0, 20) }).toEqual({ brokenInvariants: [] });
}
