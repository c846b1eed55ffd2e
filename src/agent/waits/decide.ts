import { isDeepStrictEqual } from 'node:util';
import { type Caller, whyMayNotDecide } from '../../auth/index.js';
import { notFound, quoted, TercetError } from '../../platform/index.js';
import type { Allowance, Approval, RunRecord, ToolCall } from '../../sessions/index.js';
import type { Card } from '../../tools/index.js';
import { updateCall } from '../transitions/calls.js';
import { closeApproval, resumeIfAnswered } from './waits.js';

export interface Decision {
  approvalId: string;
  approve: boolean;
  reason: string | null;
  /** The arguments as sent and, if the tool still exists, their canonical form and their preview. */
  edit: { args: Record<string, unknown>; canonical?: Record<string, unknown>; preview?: Card } | undefined;
  standing?: Allowance | undefined;
}

/** The first decision stands. A repeat of it changes nothing, and gives false. */
export function decide(record: RunRecord, { approvalId, approve, reason, edit }: Decision, decider: Caller): boolean {
  const approval = record.approvals.find(({ id }) => id === approvalId);
  if (!approval) throw notFound('approval of this run', approvalId);
  checkMayDecide(decider, approval);
  const status = approve ? 'APPROVED' : 'REJECTED';
  const editedArgs = edit?.args ?? null;
  if (approval.status === status && isDeepStrictEqual(approval.editedArgs, editedArgs)) return false;
  if (approval.status !== 'PENDING' || approval.expiresAt <= new Date()) throw alreadyClosed(approval);

  const call = record.calls.find(({ id }) => id === approval.toolCallId);
  if (edit && call) {
    const args = edit.canonical ?? edit.args;
    checkEditable(approval, call.args, args);
    updateCall(record, call, { args, proposedArgs: call.proposedArgs ?? call.args });
  }
  const preview = edit?.preview ?? approval.preview;
  closeApproval(record, { ...approval, status, editedArgs, reason, decider, preview });
  if (!approval.rule?.approvers) record.update({ caller: decider });
  resumeIfAnswered(record);
  return true;
}

export function checkMayDecide(decider: Caller, approval: Approval): void {
  const why = whyMayNotDecide(decider, approval, approval.rule?.approvers);
  if (why) throw new TercetError('FORBIDDEN', why);
}

export function checkEditable({ rule }: Approval, before: ToolCall['args'], after: ToolCall['args']): void {
  const { editable } = rule ?? {};
  const changed = Object.keys({ ...before, ...after }).filter((name) => !isDeepStrictEqual(before[name], after[name]));
  const fixed = editable && changed.find((name) => !editable.includes(name));
  if (fixed === undefined) return;
  throw new TercetError(
    'FORBIDDEN',
    `${quoted(fixed)} may not be edited. What may be: ${editable?.join(', ') || 'nothing'}.`,
  );
}

function alreadyClosed({ id, status, rule }: Approval): TercetError {
  const state = status === 'PENDING' ? 'expired' : status.toLowerCase();
  const message = `The approval "${id}" is already ${state}.${rule?.approvers ? '' : ' Send a new message to ask again.'}`;
  return new TercetError('APPROVAL_CLOSED', message);
}
