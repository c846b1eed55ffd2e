import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Caller, Owner } from '../auth/index.js';
import { Database, Repeater, Settings, type Sql } from '../platform/index.js';
import { auditEntry, writeAudit } from './audit.js';
import { SPEND_COLUMNS } from './spend.js';

// Runs only append to new_spend, so that those of one tenant never wait for each other at a row of totals. Its rows are
// moved from there every few seconds. A reader adds the two up in one statement, and so sees each entry exactly once.

const EVERY_MS = 2000;
const BATCH = 5000;

const LOCK = `hashtextextended('tercet:totals', 0)`;
const dayOf = (time: string) => `(${time} AT TIME ZONE 'UTC')::date`;
const hashOf = (tenantId: string, userId: string) =>
  `encode(sha256(convert_to(json_build_array(${tenantId}, ${userId})::text, 'UTF8')), 'hex')`;

const SUMS = ['requests', 'estimatedRequests', 'inputTokens', 'outputTokens', 'cachedInputTokens', 'audioMs', 'cost'];
export const SUM_COLUMNS = SUMS.map((column) => `"${column}"`).join(', ');

/** An entry of a relation named `entry`, in the shape of a row of user_spend. */
export const AS_USER_SPEND = `${dayOf('at')} AS day, "tenantId", "userId", agent, model, 1 AS requests,
  estimated::integer AS "estimatedRequests", "inputTokens", "outputTokens", "cachedInputTokens", "audioMs",
  coalesce(cost, 0) AS cost`;

const addToUserSpend = (rows: string) => `
  INSERT INTO tercet.user_spend AS total (day, "tenantId", "userId", agent, model, ${SUM_COLUMNS})
  SELECT day, "tenantId", "userId", agent, model, ${SUMS.map((column) => `sum("${column}")`).join(', ')}
  FROM (${rows}) part GROUP BY 1, 2, 3, 4, 5
  ON CONFLICT ("tenantId", "userId", day, agent, model) DO UPDATE SET
    ${SUMS.map((column) => `"${column}" = total."${column}" + excluded."${column}"`).join(', ')}`;

// The last request of a user who was erased may be recorded after the erasure, by the worker that it was taken from.
const MOVE = `
  WITH taken AS (
    DELETE FROM tercet.new_spend WHERE id IN (SELECT id FROM tercet.new_spend LIMIT ${BATCH}) RETURNING ${SPEND_COLUMNS}
  ), moved AS (
    INSERT INTO tercet.spend (${SPEND_COLUMNS})
    SELECT ${SPEND_COLUMNS.replace(
      '"userId"',
      `CASE WHEN EXISTS (
      SELECT FROM tercet.erased_user erased WHERE hash = ${hashOf('"tenantId"', '"userId"')} AND erased.at >= taken.at
    ) THEN '' ELSE "userId" END`,
    )}
    FROM taken ON CONFLICT DO NOTHING RETURNING ${SPEND_COLUMNS}
  ), users AS (${addToUserSpend(`SELECT ${AS_USER_SPEND} FROM moved`)}
  ), tenants AS (
    INSERT INTO tercet.tenant_spend AS total (day, "tenantId", tokens, cost)
    SELECT ${dayOf('at')}, "tenantId", sum("inputTokens"::bigint + "outputTokens"), coalesce(sum(cost), 0) FROM moved GROUP BY 1, 2
    ON CONFLICT ("tenantId", day) DO UPDATE SET tokens = total.tokens + excluded.tokens, cost = total.cost + excluded.cost
  )
  SELECT count(*)::integer AS count FROM taken`;

const HAS_WORK = `
  SELECT EXISTS (SELECT FROM tercet.new_spend) OR EXISTS (SELECT FROM tercet.erased_user WHERE at < now() - interval '1 hour') AS due`;

const TOTALS = `
  WITH part AS (
    SELECT 'tenant' AS scope, day, tokens, cost FROM tercet.tenant_spend WHERE "tenantId" = $1 AND day >= $3
    UNION ALL
    SELECT 'user', day, "inputTokens" + "outputTokens", cost FROM tercet.user_spend
    WHERE "tenantId" = $1 AND "userId" = $2 AND day >= $3
    UNION ALL
    SELECT scope, ${dayOf('at')}, "inputTokens"::bigint + "outputTokens", cost
    FROM tercet.new_spend entry, unnest(ARRAY['tenant', 'user']) scope
    WHERE "tenantId" = $1 AND (scope = 'tenant' OR "userId" = $2) AND NOT EXISTS (SELECT FROM tercet.spend WHERE id = entry.id)
  )
  SELECT scope, per, sum(tokens)::float8 AS tokens, coalesce(sum(cost), 0)::float8 AS cost
  FROM part JOIN (VALUES ('month', $3::date), ('day', $4::date)) period (per, first) ON day >= first GROUP BY 1, 2`;

const ERASE = [
  `INSERT INTO tercet.erased_user (hash, at) VALUES (${hashOf('$1::text', '$2::text')}, now())
   ON CONFLICT (hash) DO UPDATE SET at = now()`,
  `UPDATE tercet.new_spend SET "userId" = '' WHERE "tenantId" = $1 AND "userId" = $2`,
  `UPDATE tercet.spend SET "userId" = '' WHERE "tenantId" = $1 AND "userId" = $2`,
  `WITH gone AS (
     DELETE FROM tercet.user_spend WHERE "tenantId" = $1 AND "userId" = $2
     RETURNING day, "tenantId", '' AS "userId", agent, model, ${SUM_COLUMNS}
   ) ${addToUserSpend(`SELECT day, "tenantId", "userId", agent, model, ${SUM_COLUMNS} FROM gone`)}`,
  `UPDATE tercet.audit SET actor = '' WHERE "actorTenantId" = $1 AND actor = $2 AND (actor <> "userId" OR "actorTenantId" <> "tenantId")`,
  `UPDATE tercet.audit SET "userId" = '', actor = CASE WHEN actor = $2 AND "actorTenantId" = $1 THEN '' ELSE actor END
   WHERE "tenantId" = $1 AND "userId" = $2`,
];

export interface Totals {
  scope: 'tenant' | 'user';
  per: 'day' | 'month';
  tokens: number;
  cost: number;
}

/** Keeps the running totals, which budgets and reports read in place of the entries. */
@Injectable()
export class SpendTotals implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly repeater = new Repeater(SpendTotals.name, EVERY_MS, () => this.catchUp());

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    if (this.settings.role !== 'api') this.repeater.start();
  }

  onModuleDestroy(): void {
    void this.repeater.stop();
  }

  /** Of the UTC day and month that hold `now`. One in which nothing was spent is left out. */
  of({ tenantId, userId }: Owner, now: Date): Promise<Totals[]> {
    const today = now.toISOString().slice(0, 10);
    return this.database.query(TOTALS, [tenantId, userId, `${today.slice(0, 8)}01`, today]);
  }

  /** Takes the person out of the ledger and the audit log. What they spent stays with their tenant. */
  async erase(owner: Owner, admin: Caller): Promise<void> {
    if (owner.userId === '') return;
    await this.database.transaction(async (transaction) => {
      await transaction.query(`SELECT pg_advisory_xact_lock(${LOCK})`);
      await writeAudit(transaction, auditEntry('user.erased', admin, owner));
      for (const statement of ERASE) await transaction.query(statement, [owner.tenantId, owner.userId]);
    });
  }

  private async catchUp(): Promise<void> {
    const [{ due } = { due: false }] = await this.database.query<{ due: boolean }>(HAS_WORK);
    for (let more = due; more;) more = await this.database.transaction((transaction) => this.moveBatch(transaction));
  }

  /** True if there may be more. */
  private async moveBatch(transaction: Sql): Promise<boolean> {
    const [turn] = await transaction.query<{ ours: boolean }>(`SELECT pg_try_advisory_xact_lock(${LOCK}) AS ours`);
    if (!turn?.ours) return false;
    const [moved] = await transaction.query<{ count: number }>(MOVE);
    await transaction.query(`DELETE FROM tercet.erased_user WHERE at < now() - interval '1 hour'`);
    return moved?.count === BATCH;
  }
}
