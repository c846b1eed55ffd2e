import { describeApprovers } from '../../auth/index.js';
import { beginningOf, newId } from '../../platform/index.js';
import {
  isTask,
  type NewRun,
  rootSessionOf,
  RunRecord,
  type RunState,
  ToolCall,
  UNTYPED,
} from '../../sessions/index.js';
import { card } from '../../tools/index.js';
import type { CallResult } from '../calls/call-results.js';
import { changesOf, changesToInherit } from '../calls/writes.js';
import { amendCall, endCall, updateCall } from '../transitions/calls.js';
import { addCall, addMessage } from '../transitions/replies.js';
import { enterNextStage, startSegment } from '../transitions/segments.js';
import { approvalOf, pauseForApproval, pendingApprovals, type Question } from '../waits/waits.js';

// A task is a child run that holds one call and has no model. Its parent gets a receipt at once. These do no I/O.

const RESULT_CHARS = 1000;

/**
 * Gives a task that was only just accepted its call, in the stage that made it. With a question it then waits for its
 * approvers. Without one the call has its consent already, and the task is due.
 */
export function holdCall(task: RunRecord, parent: RunState, call: ToolCall, question: Question | undefined): void {
  startSegment(task);
  while (task.run.stage !== parent.run.stage) enterNextStage(task);
  const { name, args, effect, idempotent, runsAs, untrusted, rule, needsApproval, allowanceId, proposedArgs } = call;
  const own = { id: newId(), index: 0, name, args, effect, idempotent, runsAs, untrusted, rule, needsApproval };
  const held = addCall(task, addMessage(task, { text: '', shown: true }), own);
  if (question) return pauseForApproval(task, [{ ...question, toolCallId: held.id }]);

  // With a copy of the user's approval, the task checks the preview once more and knows who approved.
  const approval = approvalOf(parent, call);
  const place = {
    id: newId(),
    sessionId: task.run.sessionId,
    runId: task.run.id,
    toolCallId: held.id,
    position: 0,
    pause: 1,
  };
  const approvalId = approval ? task.put('approvals', { ...approval, ...place }).id : null;
  updateCall(task, held, { approvalId, allowanceId, proposedArgs });
  task.update({ epoch: task.run.epoch + 1 });
}

export function giveReceipt(parent: RunRecord, call: ToolCall, task: RunState): void {
  const [asked] = pendingApprovals(task);
  const approvers = asked?.rule?.approvers;
  const state = approvers
    ? `It waits for the approval of ${describeApprovers(approvers)}`
    : 'It goes on in the background';
  const data = {
    note: `Not done yet. ${state}, and the user will be told the outcome. Tell them so, and do not call it again.`,
    taskId: task.run.id,
    ...(asked && { approvalId: asked.id, expiresAt: asked.expiresAt.toISOString() }),
  };
  const preview = task.approvals[0]?.preview.text;
  const text = `${preview ? `${beginningOf(preview, RESULT_CHARS)}\n` : ''}${state}.`;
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

/** The one run that tells the user how a task ended. It may go on with their request, but repeats nothing of the runs `above` the task. */
export function followUpOf(task: RunState, above: RunState[]): NewRun {
  const { caller, agent, lineage, untrusted, traceParent } = task.run;
  const sessionId = rootSessionOf(task.run);
  const followUp = { taskId: task.run.id, count: (lineage?.followUp?.count ?? 0) + 1 };
  const own = {
    rootSessionId: sessionId,
    agents: [],
    changes: [...above.flatMap(changesToInherit), ...changesOf(task)],
    rootCreatedAt: lineage?.rootCreatedAt,
    pressed: lineage?.pressed,
    followUp,
  };
  return {
    ...UNTYPED,
    caller,
    traceParent,
    sessionId,
    agent: lineage?.agents[0] ?? agent,
    role: 'SYSTEM',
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
  const { status: decision, decider, reason } = approvals.findLast(({ rule }) => rule?.approvers) ?? {};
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

/** A task whose call has yet to start, and a follow-up that has yet to begin, may come days after the user's last token. */
export function needsFreshCaller({ run, calls, modelCalls }: RunState): boolean {
  return isTask(run) ? calls[0]?.status === 'PENDING' : run.trigger === 'TASK' && modelCalls.length === 0;
}
