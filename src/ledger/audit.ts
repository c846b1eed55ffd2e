import { type Caller, type Owner, ownerOf } from '../auth/index.js';
import { newId, type Sql } from '../platform/index.js';

export type AuditAction =
  | `approval.${'approved' | 'edited' | 'rejected' | 'expired' | 'cancelled'}`
  | `call.${'succeeded' | 'failed' | 'outcome_unknown'}`
  | `outcome.${'happened' | 'did_not_happen'}`
  | `standing.${'granted' | 'used' | 'revoked'}`
  | 'card.pressed'
  | 'run.cancelled'
  | 'run.retried'
  | 'run.exported'
  | 'session.deleted'
  | 'user.erased';

/** Who did what, to whose rows. It holds no word of the conversation, and no argument or result. */
export interface AuditEntry extends Owner {
  id: string;
  at: Date;
  action: AuditAction;
  /** Null where a deadline or a failure did it. */
  actor: string | null;
  actorTenantId: string | null;
  runId: string | null;
  toolCallId: string | null;
  toolName: string | null;
}

export const AUDIT_COLUMNS =
  'id, at, "tenantId", "userId", action, actor, "actorTenantId", "runId", "toolCallId", "toolName"';

/** For a parameter that holds entries as JSON. `beside` is a relation without whose row nothing is written. */
export const insertAudit = (parameter: string, beside = '(SELECT) always'): string => `
  INSERT INTO tercet.audit (${AUDIT_COLUMNS})
  SELECT ${AUDIT_COLUMNS} FROM json_populate_recordset(NULL::tercet.audit, ${parameter}) WHERE EXISTS (SELECT FROM ${beside})`;

export function auditEntry(
  action: AuditAction,
  actor: Caller | null,
  { tenantId, userId }: Owner,
  about: Partial<Pick<AuditEntry, 'runId' | 'toolCallId' | 'toolName'>> = {},
): AuditEntry {
  const by = { actor: actor?.userId ?? null, actorTenantId: actor && ownerOf(actor).tenantId };
  return {
    id: newId(),
    at: new Date(),
    tenantId,
    userId,
    action,
    ...by,
    runId: null,
    toolCallId: null,
    toolName: null,
    ...about,
  };
}

/** For what changes no run. Give it the transaction of the act itself. */
export async function writeAudit(sql: Sql, entry: AuditEntry): Promise<void> {
  await sql.query(insertAudit('$1'), [JSON.stringify([entry])]);
}
