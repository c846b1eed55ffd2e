import { type Caller, type Owner, ownerOf } from './caller.js';

/** Everyone may do these to their own rows. Where it is true, so may an admin of the tenant, or one with no tenant. */
const ADMINS_TOO = {
  'session.use': false,
  'run.read': true,
  'run.cancel': true,
  /** Decide, answer, retry or press a button: whatever makes a tool run as the owner. */
  'run.continue': false,
  'connection.use': false,
  'user.erase': true,
  'ledger.read': true,
};

export type Permission = keyof typeof ADMINS_TOO;

/** What the rows of a list must match. */
export function scopeOf(caller: Caller, permission: Permission): Partial<Owner> {
  if (caller.admin && ADMINS_TOO[permission]) return caller.tenantId ? { tenantId: caller.tenantId } : {};
  return ownerOf(caller);
}

export function can(caller: Caller, permission: Permission, row: Owner): boolean {
  return Object.entries(scopeOf(caller, permission)).every(([column, value]) => row[column as keyof Owner] === value);
}
