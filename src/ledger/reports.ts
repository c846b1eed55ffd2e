import { Injectable } from '@nestjs/common';
import { type Caller, scopeOf } from '../auth/index.js';
import { badInput, Database, type Schema, TercetError } from '../platform/index.js';
import { AUDIT_COLUMNS, type AuditEntry } from './audit.js';
import { AS_USER_SPEND, SUM_COLUMNS } from './spend-totals.js';

const MOST_ROWS = 10_000;
const DAY_MS = 86_400_000;

const GROUPS = { TENANT: 'tenantId', USER: 'userId', AGENT: 'agent', MODEL: 'model', DAY: 'day' } as const;

const keyOf = (group: string, column: string) =>
  `CASE WHEN '${group}' = ANY ($6) THEN nullif("${column}"::text, '') END AS "${column}"`;
const OF_TENANT = '($5::text IS NULL OR "tenantId" = $5)';

// Whole days come from the totals. Only the hours at either end are read entry by entry.
const USAGE = `
  WITH part AS (
    SELECT day, "tenantId", "userId", agent, model, ${SUM_COLUMNS} FROM tercet.user_spend
    WHERE day >= ($3::timestamptz AT TIME ZONE 'UTC')::date AND day < ($4::timestamptz AT TIME ZONE 'UTC')::date AND ${OF_TENANT}
    UNION ALL
    SELECT ${AS_USER_SPEND} FROM tercet.spend
    WHERE (at >= $1 AND at < least($3, $2) OR at >= greatest($4, $1) AND at < $2) AND ${OF_TENANT}
    UNION ALL
    SELECT ${AS_USER_SPEND} FROM tercet.new_spend entry
    WHERE at >= $1 AND at < $2 AND ${OF_TENANT} AND NOT EXISTS (SELECT FROM tercet.spend WHERE id = entry.id)
  )
  SELECT ${Object.entries(GROUPS)
    .map(([group, column]) => keyOf(group, column))
    .join(', ')},
    ${SUM_COLUMNS.replace(/"\w+"/g, 'sum($&)::float8 AS $&')}
  FROM part GROUP BY 1, 2, 3, 4, 5 ORDER BY 5, 1, 2, 3, 4 LIMIT ${MOST_ROWS + 1}`;

const auditPage = (ofTenant: string) => `
  SELECT ${AUDIT_COLUMNS} FROM tercet.audit WHERE id < $1 ${ofTenant} ORDER BY id DESC LIMIT $2`;
const LAST_ID = 'ffffffff-ffff-ffff-ffff-ffffffffffff';

export interface UsageQuery {
  from?: Date | null | undefined;
  to?: Date | null | undefined;
  groupBy?: Schema.UsageGroup[] | null | undefined;
}

/** Reads the ledger and the audit log for an admin: their tenant's, or all if they have none. */
@Injectable()
export class Reports {
  constructor(private readonly database: Database) {}

  async usage(admin: Caller, query: UsageQuery): Promise<Schema.UsageRow[]> {
    const from = query.from ?? new Date(0);
    const to = query.to ?? new Date((Math.floor(Date.now() / DAY_MS) + 2) * DAY_MS);
    if (query.to && to < from) throw badInput('to is before from.');
    const wholeDays = [Math.ceil(+from / DAY_MS), Math.floor(+to / DAY_MS)].map((day) => new Date(day * DAY_MS));
    const { tenantId = null } = scopeOf(admin, 'ledger.read');
    const rows = await this.database.query<Schema.UsageRow>(USAGE, [
      from,
      to,
      ...wholeDays,
      tenantId,
      query.groupBy ?? [],
    ]);
    if (rows.length <= MOST_ROWS) return rows;
    throw new TercetError(
      'TOO_LARGE',
      `The report has more than ${MOST_ROWS} rows. Shorten the period, or group by less.`,
    );
  }

  /** Newest first. */
  async audit(admin: Caller, most: number, before = LAST_ID): Promise<Schema.AuditEntry[]> {
    const { tenantId } = scopeOf(admin, 'ledger.read');
    const entries = await (tenantId === undefined
      ? this.database.query<AuditEntry>(auditPage(''), [before, most])
      : this.database.query<AuditEntry>(auditPage('AND "tenantId" = $3'), [before, most, tenantId]));
    return entries.map((entry) => ({
      ...entry,
      tenantId: entry.tenantId || null,
      userId: entry.userId || null,
      actor: entry.actor || null,
    }));
  }
}
