import { newId, notFound, TercetError } from '../../platform/index.js';
import {
  type Approval,
  type CallAnswer,
  type DelegatedCall,
  isOpen,
  isTask,
  type Outcome,
  Run,
  type RunRecord,
  type RunState,
  type ToolCall,
} from '../../sessions/index.js';
import { updateCall } from '../transitions/calls.js';
import { emitRunFinished, emitStepFinished, requeue } from '../transitions/segments.js';
import { toInterrupt } from './interrupt.js';

// A wait is a call that needs an answer from somebody before a deadline. A run that waits is only rows: it has no job,
// worker or connection. The kinds differ in who answers and in what the answer does, and in nothing else.

export type Wait = { deadline: Date } & (
  { kind: 'approval'; approval: Approval } | { kind: 'client' | 'child' | 'callback'; call: ToolCall }
);

export type Question = Pick<
  Approval,
  'toolCallId' | 'preview' | 'inputSchema' | 'expiresAt' | 'rule' | 'afterUntrusted'
> & {
  delegated?: DelegatedCall;
};

export function pendingApprovals(state: RunState): Approval[] {
  return state.approvals.filter(({ status }) => status === 'PENDING');
}

export function approvalOf(state: RunState, call: ToolCall): Approval | undefined {
  return state.approvals.find(({ id }) => id === call.approvalId);
}

export function unansweredCalls(state: RunState): ToolCall[] {
  return state.calls.filter((call) => call.effect === 'client' && isOpen(call) && !call.clientAnswer);
}

/** The calls whose child run has been started, and has not reported back. */
export function delegatedCalls(state: RunState): ToolCall[] {
  return state.calls.filter((call) => call.effect === 'agent' && call.startedAt && !call.clientAnswer);
}

/** Empty unless the run is paused. */
function openWaits(state: RunState): Wait[] {
  const { status, pauseEndsAt: deadline } = state.run;
  if (!deadline) return [];
  if (status === 'AWAITING_APPROVAL')
    return pendingApprovals(state).map((approval) => ({ kind: 'approval', approval, deadline: approval.expiresAt }));
  if (status === 'AWAITING_CLIENT_TOOL')
    return unansweredCalls(state).map((call) => ({ kind: 'client', call, deadline }));
  if (status === 'AWAITING_CALLBACK')
    return state.calls
      .filter(({ clientAnswer }) => !clientAnswer)
      .map((call) => ({ kind: 'callback', call, deadline }));
  return delegatedCalls(state).map((call) => ({ kind: 'child', call, deadline }));
}

/** Approvals are made only with the pause, so a decision never races a worker. */
export function pauseForApproval(record: RunRecord, questions: Question[]): void {
  const { id: runId, sessionId, tenantId, userId } = record.run;
  const number = (record.approvals.at(-1)?.pause ?? 0) + 1;
  for (const question of questions) {
    const ids = { id: newId(), sessionId, runId, tenantId, userId };
    const place = { position: record.approvals.length, pause: number };
    const approval = { delegated: null, ...question, ...ids, ...place, createdAt: new Date(), ...UNDECIDED };
    announce(record, 'approval.requested', record.put('approvals', approval));
    const call = record.calls.find(({ id }) => id === question.toolCallId);
    if (call) updateCall(record, call, { approvalId: ids.id });
  }
  pause(record, 'AWAITING_APPROVAL', earliest(questions.map(({ expiresAt }) => expiresAt)));
}

/** Once for a question, where it is decided: not again for the child's approval that a parent has copied. */
function announce(record: RunRecord, type: `approval.${'requested' | 'closed'}`, approval: Approval): void {
  if (record.run.parentId && !isTask(record.run)) return;
  const { id: approvalId, toolCallId, status, rule, expiresAt, decider, delegated } = approval;
  const toolName = (delegated ?? record.calls.find(({ id }) => id === toolCallId))?.name;
  const terms = { approvers: rule?.approvers ?? null, expiresAt: expiresAt.toISOString() };
  record.announce(type, { approvalId, toolCallId, toolName, ...terms, status, decidedBy: decider?.userId ?? null });
}

const UNDECIDED = { status: 'PENDING', editedArgs: null, reason: null, decider: null, decidedAt: null } as const;

export function pauseForCallback(record: RunRecord, lifeMs: number): void {
  pause(record, 'AWAITING_CALLBACK', new Date(Date.now() + lifeMs));
}

export function pauseForClient(record: RunRecord, lifeMs: number): void {
  pause(record, 'AWAITING_CLIENT_TOOL', new Date(Date.now() + lifeMs));
}

/** To a client the run is still at work, so its segment stays open. */
export function pauseForChildren(record: RunRecord, lifeMs: number): void {
  record.update({ pauseEndsAt: new Date(Date.now() + lifeMs) });
  // What a child said while a worker had this run could not be taken in.
  record.notify({ type: 'children.changed', data: { runId: record.run.id } });
}

function pause(record: RunRecord, status: Extract<Run['status'], `AWAITING_${string}`>, pauseEndsAt: Date): void {
  record.update({ status, pauseEndsAt });
  emitStepFinished(record);
  emitRunFinished(record, outcomeOfPause(record));
  notifyParent(record);
}

/** A task's parent does not wait for it. */
function notifyParent(record: RunRecord): void {
  const { parentId } = record.run;
  if (parentId && !isTask(record.run)) record.notify({ type: 'children.changed', data: { runId: parentId } });
}

/** What a client is told of a paused run. */
export function outcomeOfPause(state: RunState): Outcome {
  return state.run.status === 'AWAITING_APPROVAL'
    ? { type: 'interrupt', interrupts: pendingApprovals(state).map(toInterrupt) }
    : { type: 'success', pendingToolCallIds: unansweredCalls(state).map(({ id }) => id) };
}

/** The first answer stands, and later ones change nothing. */
export function answerCall(record: RunRecord, toolCallId: string, answer: CallAnswer): void {
  const call = record.calls.find(({ id, effect }) => id === toolCallId && effect === 'client');
  if (!call) throw notFound('client tool call of this run', toolCallId);
  if (call.clientAnswer && !('expired' in call.clientAnswer)) return;
  if (!openWaits(record).some((wait) => 'call' in wait && wait.call === call)) {
    throw new TercetError('CONFLICT', `The run is not waiting for an answer to the call "${toolCallId}".`);
  }
  updateCall(record, call, { clientAnswer: answer });
  resumeIfAnswered(record);
}

/** Whether it has waited for its children for as long as it may. They must be cancelled, which answers the waits. */
export function childrenAreOverdue(state: RunState): boolean {
  return overdueWaits(state).some(({ kind }) => kind === 'child');
}

function overdueWaits(state: RunState): Wait[] {
  return openWaits(state).filter(({ deadline }) => deadline <= new Date());
}

/** Where nobody has answered in time, the run goes on and the model is told. */
export function expireWaits(record: RunRecord): void {
  const { pauseEndsAt } = record.run;
  if (!pauseEndsAt || pauseEndsAt > new Date()) return;
  for (const wait of overdueWaits(record)) {
    if (wait.kind === 'approval') closeApproval(record, { ...wait.approval, status: 'EXPIRED' });
    else if (wait.kind !== 'child') updateCall(record, wait.call, { clientAnswer: { expired: true } });
  }
  resumeIfAnswered(record);
}

/** For a run that is ending, which also ends its open calls. */
export function cancelWaits(record: RunRecord): void {
  for (const approval of pendingApprovals(record)) closeApproval(record, { ...approval, status: 'CANCELLED' });
  // A worker cannot lock its children's sessions, so those of a run that fails are cancelled through the outbox.
  if (delegatedCalls(record).length > 0) record.notify({ type: 'children.changed', data: { runId: record.run.id } });
  notifyParent(record);
}

export function closeApproval(record: RunRecord, approval: Approval): void {
  record.put('approvals', { ...approval, decidedAt: new Date() });
  record.emit({ type: 'CUSTOM', name: 'ApprovalDecided', value: { approvalId: approval.id, status: approval.status } });
  announce(record, 'approval.closed', approval);
  // A copy has no call here: the decision stands once in the audit log, under the run that made the call.
  const call = record.calls.find(({ id }) => id === approval.toolCallId);
  const what = approval.editedArgs
    ? 'edited'
    : (approval.status.toLowerCase() as Lowercase<Exclude<Approval['status'], 'PENDING'>>);
  if (call) record.audit(`approval.${what}`, approval.decider, call);
  notifyParent(record);
}

/** The last answer of a pause puts the run back in the queue. Until then, the pause ends at the nearest deadline. */
export function resumeIfAnswered(record: RunRecord): void {
  const deadlines = openWaits(record).map(({ deadline }) => deadline);
  if (deadlines.length > 0) record.update({ pauseEndsAt: earliest(deadlines) });
  else if (record.run.status === 'RUNNING') record.update({ epoch: record.run.epoch + 1, pauseEndsAt: null });
  else requeue(record);
}

function earliest(times: Date[]): Date {
  return new Date(Math.min(...times.map(Number)));
}
