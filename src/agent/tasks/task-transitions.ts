import { describeApprovers } from '../../auth/index.js';
import { beginningOf, newId, type StageName } from '../../platform/index.js';
import { type NewRun, rootSessionOf, RunRecord, type RunState, ToolCall, UNTYPED } from '../../sessions/index.js';
import { card } from '../../tools/index.js';
import type { CallResult } from '../calls/call-results.js';
import { changesToInherit } from '../calls/writes.js';
import { amendCall, endCall, updateCall } from '../transitions/calls.js';
import { addCall, addMessage } from '../transitions/replies.js';
import { enterNextStage, startSegment } from '../transitions/segments.js';

// A task is a child run that holds one call and has no model. Its parent gets a receipt at once. These do no I/O.

const RESULT_CHARS = 1000;

/** Gives a task that was only just accepted its call, in the stage that made it. */
export function holdCall(task: RunRecord, call: ToolCall, stage: StageName): ToolCall {
  startSegment(task);
  while (task.run.stage !== stage) enterNextStage(task);
  const { name, args, effect, idempotent, untrusted, rule, needsApproval } = call;
  const own = { id: newId(), index: 0, name, args, effect, idempotent, untrusted, rule, needsApproval };
  return addCall(task, addMessage(task, { text: '', shown: true }), own);
}

export function giveReceipt(parent: RunRecord, call: ToolCall, task: RunState): void {
  const { id: approvalId, rule, preview, expiresAt } = task.approvals[0]!;
  const approvers = rule!.approvers!;
  const waiting = `It waits for the approval of ${describeApprovers(approvers)}`;
  const data = {
    note: `Not done yet. ${waiting}, and the user will be told the outcome. Tell them so, and do not call it again.`,
    taskId: task.run.id,
    approvalId,
    expiresAt: expiresAt.toISOString(),
  };
  const text = `${beginningOf(preview.text, RESULT_CHARS)}\n${waiting}.`;
  updateCall(parent, call, { taskId: task.run.id, startedAt: new Date() });
  endCall(parent, call, { status: 'DEFERRED', card: card({ type: 'task_card.v1', data, text }) });
}

/** The task's result takes the place of the receipt, or of an unknown outcome that was settled since. */
export function takeResult(parent: RunRecord, call: ToolCall, task: RunState): void {
  const { status, card: result, args, proposedArgs, payload } = task.calls[0]!;
  if (status === call.status || (call.status !== 'DEFERRED' && call.status !== 'OUTCOME_UNKNOWN')) return;
  // The model reads a stored result by the id of a call in its own session.
  const card = payload ? { ...result!, data: { ...(result!.data as object), resultId: call.id } } : result!;
  const ended = { status: status as CallResult['status'], card, finishedAt: new Date() };
  amendCall(parent, call, { ...ended, args, proposedArgs, payload });
}

/** The one run that tells the user how a task ended. It may go on with their request, but not repeat the call. */
export function followUpOf(task: RunState): NewRun {
  const { caller, agent, lineage, untrusted, traceParent } = task.run;
  const sessionId = rootSessionOf(task.run);
  const own = { rootSessionId: sessionId, agents: [], changes: changesToInherit(task) };
  return {
    ...UNTYPED,
    caller,
    traceParent,
    sessionId,
    agent: lineage?.agents[0] ?? agent,
    text: outcomeOf(task),
    origin: { trigger: 'TASK', lineage: own, untrusted },
  };
}

const ENDINGS: Partial<Record<ToolCall['status'], string>> = {
  SUCCEEDED: 'is done',
  FAILED: 'failed',
  OUTCOME_UNKNOWN: 'has an unknown outcome',
};

function outcomeOf({ run, calls, approvals }: RunState): string {
  const { name, status, args, proposedArgs, card } = calls[0]!;
  const { status: decision, decider, reason } = approvals.at(-1) ?? {};
  const edit = proposedArgs ? ` with the arguments changed to ${beginningOf(JSON.stringify(args), RESULT_CHARS)}` : '';
  const verdict = decider ? `was ${decision?.toLowerCase()} by ${decider.userId}${edit}, and ` : '';
  const isWithdrawn = run.status === 'CANCELLED' && status === 'NOT_RUN';
  return [
    `The request for ${name} ${verdict}${ENDINGS[status] ?? 'was not carried out'}.`,
    isWithdrawn ? 'It was withdrawn.' : beginningOf(card?.text ?? '', RESULT_CHARS),
    decision === 'APPROVED' && reason && `The approver said: ${beginningOf(reason, RESULT_CHARS)}`,
    run.error?.message,
  ]
    .filter(Boolean)
    .join('\n');
}
