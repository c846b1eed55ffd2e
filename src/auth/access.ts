import { type Caller, type Owner, ownerOf } from './caller.js';

/** Everyone may do these to their own rows. Where it is true, so may an admin of the tenant, or one with no tenant. */
const ADMINS_TOO = {
  'session.use': false,
  'run.read': true,
  'run.cancel': true,
  'run.rate': false,
  /** Decide, answer, retry or press a button: whatever makes a tool run as the owner. */
  'run.continue': false,
  'connection.use': false,
  'schedule.use': false,
  'user.erase': true,
  'ledger.read': true,
  'outcome.settle': true,
  'delivery.manage': true,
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

/** Those whom a rule asks in place of the requester: anyone with one of the roles, and the named users. */
export interface Approvers {
  roles: string[];
  users: string[];
}

/** Nothing if the caller may decide what `requester` has asked. With no approvers, only the requester may. */
export function whyMayNotDecide(
  caller: Caller,
  requester: Owner,
  approvers: Approvers | undefined,
): string | undefined {
  const isRequester = can(caller, 'run.continue', requester);
  if (!approvers) return isRequester ? undefined : 'Only the user who asked may decide this.';
  const isNamed =
    approvers.users.includes(caller.userId) || approvers.roles.some((role) => caller.roles.includes(role));
  const needs = `It needs the approval of ${describeApprovers(approvers)}`;
  if (isRequester) return `${needs}, and nobody may decide their own request.`;
  if (ownerOf(caller).tenantId !== requester.tenantId) return `${needs} in the requester's tenant.`;
  return isNamed ? undefined : `${needs}.`;
}

export function describeApprovers({ roles, users }: Approvers): string {
  return [...(roles.length > 0 ? [`someone with the role ${roles.join(' or ')}`] : []), ...users].join(' or ');
}
