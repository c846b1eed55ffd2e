import { isDeepStrictEqual } from 'node:util';
import { newId, type Schema } from '../../platform/index.js';
import {
  type Approval,
  hasEnded,
  isOpen,
  type Lineage,
  type NewRun,
  rootSessionOf,
  Run,
  type RunRecord,
  type RunState,
  ToolCall,
  UNTYPED,
  usageOf,
} from '../../sessions/index.js';
import { isReport, reportOn } from '../calls/child-report.js';
import { changesByChild, changesOf, changesToInherit } from '../calls/writes.js';
import { titleOf } from '../commands/check-message.js';
import type { Agent } from '../definitions/agent.js';
import { amendCall, updateCall } from '../transitions/calls.js';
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
  record.distrust(child.run.untrusted);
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
  const { id: approvalId, toolCallId, preview, inputSchema, expiresAt, rule, afterUntrusted } = approval;
  const { name, args } = approval.delegated ?? calls.find(({ id }) => id === toolCallId)!;
  const agent = approval.delegated?.agent ?? run.agent;
  const delegated = { runId: run.id, approvalId, agent, name, args };
  return { toolCallId, preview, inputSchema, expiresAt, rule, afterUntrusted, delegated };
}

/** A call of a child that has reported was settled since. */
export function amendReport(record: RunRecord, call: ToolCall, child: RunState): void {
  const answer = call.clientAnswer;
  const changes = changesOf(child);
  if (!answer || !('card' in answer) || isDeepStrictEqual(changes, changesByChild(call))) return;
  const card = { ...answer.card, data: { ...(answer.card.data as object), changes } };
  // While its siblings are waited for, the call has no result yet. It will get this one.
  if (isOpen(call)) return void updateCall(record, call, { clientAnswer: { ...answer, card } });
  // A large report has gone to storage, and its call keeps only the beginning.
  const shown = isReport(call) ? { ...card, text: call.card!.text } : call.card!;
  amendCall(record, call, { status: answer.status, card: shown, clientAnswer: { ...answer, card } });
}

/** The message and the hidden session of a child, which has its parent's caller and has read all that its parent has. */
export function childOf(
  { run }: RunState,
  call: ToolCall,
  own: Pick<NewRun, 'agent' | 'role' | 'text'> & Pick<Run, 'trigger' | 'lineage'> & { parentSessionId: string },
): NewRun {
  const { caller, timeZone, locale, context, traceParent, sentAt, untrusted } = run;
  const { agent, role, text, trigger, lineage, parentSessionId } = own;
  const inherited = { caller, timeZone, locale, context, traceParent, sentAt };
  return {
    ...UNTYPED,
    ...inherited,
    agent,
    role,
    text,
    sessionId: newId(),
    newSession: { title: titleOf(text), threadId: null, parentId: parentSessionId },
    origin: { trigger, parentId: run.id, parentCallId: call.id, lineage, untrusted },
  };
}

export function rootCreatedAtOf({ lineage, createdAt }: Run): string {
  return lineage?.rootCreatedAt ?? createdAt.toISOString();
}

export function lineageOf(state: RunState, { askAfterUntrusted }: Agent): Lineage {
  const { run } = state;
  const above = {
    rootSessionId: rootSessionOf(run),
    rootCreatedAt: rootCreatedAtOf(run),
    agents: run.lineage?.agents ?? [],
    followUp: run.lineage?.followUp,
    replacing: run.lineage?.replacing,
    pressed: run.lineage?.pressed,
  };
  return { ...above, changes: changesToInherit(state), ...(askAfterUntrusted && { askAfterUntrusted }) };
}
