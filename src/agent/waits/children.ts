import type { Schema } from '../../platform/index.js';
import { type Approval, hasEnded, type RunRecord, type RunState, usageOf } from '../../sessions/index.js';
import { reportOn } from '../calls/child-report.js';
import { updateCall } from '../transitions/calls.js';
import {
  closeApproval,
  delegatedCalls,
  pauseForApproval,
  pendingApprovals,
  type Question,
  resumeIfAnswered,
} from './waits.js';

// What a parent makes of its child runs. The functions do no I/O: `LockedSession` loads and commits both sides.

/** A child, once it has ended: its answer is the call's, and what it spent is the parent's. */
export function takeReport(record: RunRecord, child: RunState, failure?: Schema.RunFailure): void {
  const call = delegatedCalls(record).find(({ id }) => id === child.run.parentCallId);
  if (!call) return;
  updateCall(record, call, { clientAnswer: reportOn(child, failure) });
  const position = record.modelCalls.length - 1;
  const spent = usageOf(child).map((usage) => ({ ...usage, position }));
  record.update({ childUsage: [...(record.run.childUsage ?? []), ...spent] });
}

/**
 * Brings a paused run up to date with its children. Their questions become its own, as copies, once none of them is at
 * work any more: like a run's own questions, they are asked together.
 */
export function hearChildren(record: RunRecord, children: RunState[]): void {
  for (const child of children) if (hasEnded(child.run)) takeReport(record, child);

  const originals = children.flatMap(({ approvals }) => approvals);
  for (const copy of pendingApprovals(record)) {
    const original = originals.find(({ id }) => id === copy.delegated?.approvalId);
    if (!original || original.status === 'PENDING') continue;
    const { status, preview, editedArgs, reason, decider } = original;
    closeApproval(record, { ...copy, status, preview, editedArgs, reason, decider });
  }

  const isCopied = ({ id }: Approval) => record.approvals.some(({ delegated }) => delegated?.approvalId === id);
  const questions = children
    .filter(({ run }) => !hasEnded(run))
    .map((child) =>
      pendingApprovals(child)
        .filter((approval) => !isCopied(approval))
        .map((approval) => copyOf(child, approval)),
    );
  const allAsk = questions.length > 0 && questions.every((own) => own.length > 0);
  if (record.run.status === 'RUNNING' && allAsk) pauseForApproval(record, questions.flat());
  else if (record.hasChange) resumeIfAnswered(record);
}

function copyOf({ run, calls }: RunState, approval: Approval): Question {
  const { id: approvalId, toolCallId, preview, inputSchema, expiresAt } = approval;
  const { name, args } = approval.delegated ?? calls.find(({ id }) => id === toolCallId)!;
  const agent = approval.delegated?.agent ?? run.agent;
  return { toolCallId, preview, inputSchema, expiresAt, delegated: { runId: run.id, approvalId, agent, name, args } };
}
