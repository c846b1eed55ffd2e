import { Injectable } from '@nestjs/common';
import { type Caller, type Owner, ownerOf } from '../../auth/index.js';
import { auditEntry, writeAudit } from '../../ledger/index.js';
import { Database, newId, parseId, type Schema, Settings, type Sql } from '../../platform/index.js';
import { ToolCall } from '../entities/tool-call.entity.js';

/** What a call that had no effect gives back. */
export interface Refund {
  id: string;
  amount: number;
}

/** The terms of a standing approval. Each is null where there is no such limit. */
export interface Allowance {
  expiresAt: Date | null;
  maxCalls: number | null;
  maxAmount: number | null;
}

type Call = Pick<ToolCall, 'name' | 'rule'>;

const COLUMNS = `id, "toolName", "createdAt", "expiresAt", "maxCalls", "callsUsed", "maxAmount"::float8, "amountUsed"::float8`;
const IN_FORCE = `"tenantId" = $1 AND "userId" = $2 AND ("expiresAt" IS NULL OR "expiresAt" > clock_timestamp())`;

// With a `maxAmount`, a call that has no amount is not covered.
const COVERS = `${IN_FORCE} AND "toolName" = $3 AND ("maxCalls" IS NULL OR "callsUsed" < "maxCalls")
  AND ("maxAmount" IS NULL OR "amountUsed" + $4::numeric <= "maxAmount")`;

const DEBIT = `
  UPDATE tercet.standing_approval SET "callsUsed" = "callsUsed" + 1, "amountUsed" = "amountUsed" + coalesce($4::numeric, 0)
  WHERE ${COVERS} RETURNING id`;

// The new id keeps what is given back to the old allowance out of this one.
const GRANT = `
  INSERT INTO tercet.standing_approval ("tenantId", "userId", "toolName", id, "expiresAt", "maxCalls", "maxAmount")
  VALUES ($1, $2, $3, $4, $5, $6, $7)
  ON CONFLICT ("tenantId", "userId", "toolName") DO UPDATE SET
    id = $4, "createdAt" = now(), "expiresAt" = $5, "maxCalls" = $6, "maxAmount" = $7, "callsUsed" = 0, "amountUsed" = 0`;

const LIST = `SELECT ${COLUMNS} FROM tercet.standing_approval WHERE ${IN_FORCE} ORDER BY "toolName" LIMIT $3`;
const OWN = 'tercet.standing_approval WHERE "tenantId" = $1 AND "userId" = $2';

/** For a parameter that holds refunds as JSON. `beside` is a relation without whose row nothing is written. */
export const giveBack = (parameter: string, beside: string): string => `
  UPDATE tercet.standing_approval own SET "callsUsed" = "callsUsed" - back.calls, "amountUsed" = "amountUsed" - back.amount
  FROM ${beside}, (
    SELECT id, count(*) AS calls, sum(amount) AS amount FROM json_to_recordset(${parameter}) row (id uuid, amount numeric) GROUP BY id
  ) back WHERE own.id = back.id`;

/** A user has one for a tool, so a new one replaces the old. Lock the session first, as for all that follows. */
export async function grantStanding(sql: Sql, owner: Owner, toolName: string, terms: Allowance): Promise<void> {
  const { expiresAt, maxCalls, maxAmount } = terms;
  await sql.query(GRANT, [owner.tenantId, owner.userId, toolName, newId(), expiresAt, maxCalls, maxAmount]);
}

/** The id of the standing approval that paid for the call. Nothing if none covers it. */
export async function debitStanding(sql: Sql, owner: Owner, call: Call): Promise<string | undefined> {
  return (await sql.query<{ id: string }>(DEBIT, valuesOf(owner, call)))[0]?.id;
}

function valuesOf({ tenantId, userId }: Owner, { name, rule }: Call): unknown[] {
  return [tenantId, userId, name, rule?.amount];
}

/** What users have allowed from now on. */
@Injectable()
export class StandingApprovals {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** Only a forecast, by which the questions of one reply are asked together. The debit decides. */
  async wouldCover(owner: Owner, call: Call): Promise<boolean> {
    const statement = `SELECT FROM tercet.standing_approval WHERE ${COVERS}`;
    return (await this.database.query(statement, valuesOf(owner, call))).length > 0;
  }

  list(caller: Caller): Promise<Schema.StandingApproval[]> {
    const { tenantId, userId } = ownerOf(caller);
    return this.database.query(LIST, [tenantId, userId, this.settings.limits.listItems]);
  }

  /** Nothing if the caller has no such one. A call that has started goes on. */
  revoke(caller: Caller, id: string): Promise<Schema.StandingApproval | undefined> {
    const owner = ownerOf(caller);
    const values = [owner.tenantId, owner.userId, parseId(id, 'id')];
    return this.database.transaction(async (transaction) => {
      const statement = `DELETE FROM ${OWN} AND id = $3 RETURNING ${COLUMNS}`;
      const [revoked] = await transaction.query<Schema.StandingApproval>(statement, values);
      if (revoked)
        await writeAudit(transaction, auditEntry('standing.revoked', caller, owner, { toolName: revoked.toolName }));
      return revoked;
    });
  }

  async eraseAllOf({ tenantId, userId }: Owner): Promise<void> {
    await this.database.query(`DELETE FROM ${OWN}`, [tenantId, userId]);
  }
}
