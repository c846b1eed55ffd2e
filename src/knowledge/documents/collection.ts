import { createHash } from 'node:crypto';
import { stringify } from 'uuid';
import { type Caller, type Owner, ownerOf } from '../../auth/index.js';
import type { Schema, Sql } from '../../platform/index.js';

/** The documents of one user, one tenant or everyone. Each has an index of its own, so a search never meets another's. */
export interface Collection extends Owner {
  id: string;
  scope: Schema.DocumentScope;
}

export function collectionOf(owner: Owner, scope: Schema.DocumentScope): Collection {
  const [tenantId, userId] = [scope === 'EVERYONE' ? '' : owner.tenantId, scope === 'USER' ? owner.userId : ''];
  const bytes = createHash('sha256')
    .update(JSON.stringify([scope, tenantId, userId]))
    .digest();
  // The version and variant of a UUID that is made in a way of one's own.
  bytes[6] = (bytes[6]! & 0x0f) | 0x80;
  bytes[8] = (bytes[8]! & 0x3f) | 0x80;
  return { id: stringify(bytes), scope, tenantId, userId };
}

export function collectionIdsOf(caller: Caller): string[] {
  return (['USER', 'TENANT', 'EVERYONE'] as const).map((scope) => collectionOf(ownerOf(caller), scope).id);
}

/** Nothing if the caller may change the documents that they reach in this scope. */
export function whyMayNotWrite({ admin, tenantId }: Caller, scope: Schema.DocumentScope): string | undefined {
  if (scope === 'USER') return undefined;
  if (!admin) return `Only an admin may change documents of the scope ${scope}.`;
  return scope === 'EVERYONE' && tenantId
    ? 'Only an admin with no tenant may change documents that every tenant sees.'
    : undefined;
}

/** A term, or an embedding model, within one collection. */
export function keyIn(collectionId: string, name: string): string {
  return createHash('sha256')
    .update(collectionId + name)
    .digest()
    .readBigInt64BE()
    .toString();
}

/** Held while a collection's passages are indexed or removed. Storing a document does not wait for it. */
export async function lockIndex(transaction: Sql, collectionId: string): Promise<void> {
  await transaction.query(`SELECT pg_advisory_xact_lock(hashtextextended('tercet:index:' || $1, 0))`, [collectionId]);
}
