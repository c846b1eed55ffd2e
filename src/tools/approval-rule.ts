import { z } from 'zod';
import type { Approvers } from '../auth/index.js';
import { checkWritten, closedObject, storableText } from '../platform/index.js';
import { ToolFault } from './tool-error.js';

/** Who is asked about a call, and on what terms. With neither `roles` nor `users`, it is the requester. */
export interface ApprovalRule {
  /** Anyone in the requester's tenant who has one of these may decide, but never the requester. */
  roles?: readonly string[];
  /** So may these, by their ids. An entry that is null or undefined names nobody. */
  users?: readonly (string | number | null | undefined)[];
  /** By default `limits.approvalLifeMs`. */
  expiresInMs?: number;
  /** The arguments that may be edited. By default the requester may edit all, and anyone else none. */
  editable?: readonly string[];
  /** The requester may allow such calls from now on. */
  standing?: boolean;
  /** What the call takes from a standing approval's `maxAmount`. */
  amount?: number;
}

/** A rule as it is stored with its call. */
export interface CheckedRule {
  approvers?: Approvers;
  expiresInMs?: number;
  editable?: string[];
  standing?: true;
  amount?: number;
}

const MOST_NAMES = 1000;
export const YEAR_MS = 366 * 24 * 3_600_000;
const RULE_KEY = /^(?:roles?|users?|approvers?|standing|expiresInMs|editable)$/i;

const names = z
  .array(z.union([z.string(), z.int()], 'must be a name or an id').nullish())
  .max(MOST_NAMES)
  .nullish();

export const ruleSchema = closedObject({
  roles: names,
  users: names,
  expiresInMs: z.int().min(1).max(YEAR_MS).optional(),
  editable: z.array(z.string()).max(MOST_NAMES).optional(),
  standing: z.boolean().optional(),
  amount: z.number().optional(),
}).refine((rule) => !(rule.standing && asksOthers(rule)), 'cannot have standing beside roles or users');

/** By the key, and not its value: a look-up that found no manager must not leave the call to the requester. */
function asksOthers(rule: object): boolean {
  return 'roles' in rule || 'users' in rule;
}

/** Nothing if the call needs no approval. Only `false` says so: a function that forgets to return must not wave it through. */
export function checkRule(returned: unknown): CheckedRule | undefined {
  if (returned === false) return undefined;
  // Any other value, such as a row that was looked up, asks the requester. A misspelt rule must not.
  if (typeof returned !== 'object' || !Object.keys(returned ?? {}).some((key) => RULE_KEY.test(key))) return {};

  const { value, faults } = checkWritten(ruleSchema, returned);
  if (!value)
    throw new ToolFault(`The tool's approval rule is wrong. ${faults.map(({ message }) => message).join(' ')}`);
  const { roles, users, expiresInMs, editable, standing, amount } = value;
  if (asksOthers(returned as object)) {
    return { approvers: { roles: namesIn(roles), users: namesIn(users) }, expiresInMs, editable: editable ?? [] };
  }
  // A negative amount would fill the allowance up again.
  return { expiresInMs, editable, ...(standing && (amount ?? 0) >= 0 && { standing, amount }) };
}

function namesIn(list: z.infer<typeof names>): string[] {
  return [...new Set(list?.map((name) => String(name ?? '')))].filter((name) => name && storableText(name) === name);
}
