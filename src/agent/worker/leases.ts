import { columnsOf, type Sql } from '../../platform/index.js';
import { RECORD_COLUMNS, type RecordRow, Run, type RunRecord, toRecord, unionOf } from '../../sessions/index.js';
import type { Lease, RunJob } from './run-queue.js';

// The old holder may commit between this statement's snapshot and its lock, even after its lease has run out. The other
// rows would then be older than the run's, and a finished call would look open. So the revision must be the snapshot's.
const TAKE = `
  WITH run AS (
    UPDATE tercet.run SET
      epoch = epoch + 1,
      "expiredLeases" = "expiredLeases" + ("leaseUntil" IS NOT NULL)::integer,
      "leaseUntil" = now() + $3 * interval '1 millisecond',
      untrusted = (SELECT ${unionOf('run.untrusted', 'session.untrusted')} FROM tercet.session WHERE id = run."sessionId")
    WHERE id = $1 AND epoch = $2 AND agent = ANY ($4) AND "finishedAt" IS NULL AND "pauseEndsAt" IS NULL
      AND ("leaseUntil" IS NULL OR "leaseUntil" <= now())
      AND revision = (SELECT revision FROM tercet.run WHERE id = $1)
      AND id = (SELECT queue[1] FROM tercet.session WHERE id = run."sessionId")
    RETURNING ${columnsOf(Run)}
  )
  SELECT ${RECORD_COLUMNS} FROM run`;

/** Undefined if the job is stale, the run is not due, its agent is not one of these, or another worker holds it. */
export async function takeRun(
  sql: Sql,
  { id, epoch }: Lease,
  leaseMs: number,
  agents: string[],
): Promise<RunRecord | undefined> {
  const [row] = await sql.query<RecordRow>(TAKE, [id, epoch, leaseMs, agents]);
  return row && toRecord(row);
}

/** Undefined if the job is stale. */
export async function agentOf(sql: Sql, { id, epoch }: Lease): Promise<string | undefined> {
  const statement = 'SELECT agent FROM tercet.run WHERE id = $1 AND epoch = $2';
  return (await sql.query<Pick<Run, 'agent'>>(statement, [id, epoch]))[0]?.agent;
}

// A row that is locked is being committed to, which renews it. Waiting for one would hold up all the others.
const RENEW = `
  WITH leased AS (
    SELECT run.id, run.epoch FROM tercet.run JOIN unnest($1::uuid[], $2::integer[]) mine (id, epoch) USING (id, epoch)
    WHERE run.id = ANY ($1)
  ), renewed AS (
    UPDATE tercet.run SET "leaseUntil" = now() + $3 * interval '1 millisecond'
    WHERE id IN (
      SELECT run.id FROM tercet.run JOIN leased USING (id, epoch)
      WHERE run.id = ANY ($1) AND "leaseUntil" IS NOT NULL FOR NO KEY UPDATE OF run SKIP LOCKED
    )
  )
  SELECT id, epoch FROM leased`;

/** Returns the ones that are still leased. */
export function renewLeases(sql: Sql, leases: Lease[], leaseMs: number): Promise<Lease[]> {
  return sql.query(RENEW, [leases.map(({ id }) => id), leases.map(({ epoch }) => epoch), leaseMs]);
}

// The new epoch also fences off any write of ours that is still on its way.
const RELEASE = `
  UPDATE tercet.run SET epoch = epoch + 1, "leaseUntil" = CASE WHEN $3 THEN now() END
  WHERE id = $1 AND epoch = $2 AND "leaseUntil" IS NOT NULL
  RETURNING id, epoch, "tenantId", "userId", trigger = 'TASK' AND "parentId" IS NOT NULL AS background`;

/** Gives the run up, and returns its next job. After a fault that counts as an expired lease; a handover does not. */
export async function releaseRun(
  sql: Sql,
  { id, epoch }: Lease,
  why: 'fault' | 'handover',
): Promise<RunJob | undefined> {
  return (await sql.query<RunJob>(RELEASE, [id, epoch, why === 'fault']))[0];
}

/** The `application_name` of a transaction that holds locks for a run. */
export function transactionName({ id, epoch }: Lease): string {
  return `tercet run ${id} ${epoch}`;
}

// A transaction that began after this statement may be for a lease that the statement cannot see. The second part
// ends backends that are blocked writing a long reply to a frozen client, since their statement commits only after that.
const TERMINATE = `
  WITH ours AS MATERIALIZED (
    SELECT * FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user AND xact_start < now()
  ), named AS MATERIALIZED (
    SELECT pid, split_part(application_name, ' ', 3)::uuid AS id, split_part(application_name, ' ', 4)::integer AS epoch
    FROM ours WHERE application_name ~ '^tercet run [0-9a-f-]{36} [0-9]+$'
  )
  SELECT pg_terminate_backend(pid) FROM named
  WHERE NOT EXISTS (SELECT FROM tercet.run WHERE id = named.id AND epoch = named.epoch AND "leaseUntil" > now())
  UNION ALL
  SELECT pg_terminate_backend(pid) FROM ours
  WHERE application_name = 'tercet' AND wait_event = 'ClientWrite' AND backend_xid IS NOT NULL
    AND query_start < now() - $1 * interval '1 millisecond'`;

/** Ends the transactions of workers that have lost their lease. A frozen one would keep its locks for ever. */
export async function killOrphanedTransactions(sql: Sql, leaseMs: number): Promise<void> {
  await sql.query(TERMINATE, [leaseMs]);
}
