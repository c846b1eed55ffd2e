import type { Transaction } from '../../platform/index.js';
import type { Session } from '../entities/session.entity.js';

const LOCK = `
  SELECT id, "tenantId", "userId", "parentId", agent, turns, queue FROM tercet.session WHERE id = $1 FOR NO KEY UPDATE`;

export type LockedRow = Pick<Session, 'id' | 'tenantId' | 'userId' | 'parentId' | 'agent' | 'turns' | 'queue'>;

/** Until the transaction ends, no run of the session changes and no event is added. */
export async function lockSession(transaction: Transaction, sessionId: string): Promise<LockedRow | undefined> {
  return (await transaction.query<LockedRow>(LOCK, [sessionId]))[0];
}
