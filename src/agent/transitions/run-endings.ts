import type { Caller } from '../../auth/index.js';
import { isOpen, isTask, type ModelUsage, type RunFailure, type RunRecord, usageOf } from '../../sessions/index.js';
import { leftWithApp, notRun, outcomeUnknown, resultOfAnswer } from '../calls/call-results.js';
import { changesOf, mayHaveHappened } from '../calls/writes.js';
import { isStoring } from '../results/stored-result-card.js';
import { cancelWaits } from '../waits/waits.js';
import { endCall, recordStoredResult, wasSent } from './calls.js';
import { addMessage, discardText } from './replies.js';
import { emitRunFinished, emitRunStarted, emitStepFinished, requeue } from './segments.js';
import { changeTodos, isOpenTodo } from './todos.js';

/** A session whose first turns fail, or whose model gives no title, has this many chances. */
const TURNS_FOR_A_TITLE = 3;

export function completeRun(record: RunRecord): void {
  closeAll(record, 'COMPLETED');
  const usage = usageOf(record).map(({ model, inputTokens, outputTokens }): ModelUsage => ({
    model,
    ...(inputTokens !== null && { inputTokens }),
    ...(outputTokens !== null && { outputTokens }),
  }));
  emitRunFinished(record, { type: 'success' }, usage);
  const { id: runId, parentId, trigger, turn, replaces } = record.run;
  if (!parentId) record.announce('run.completed');
  if (trigger === 'MESSAGE' && (turn <= TURNS_FOR_A_TITLE || replaces))
    record.notify({ type: 'title.due', data: { runId } });
}

export function failRun(record: RunRecord, error: RunFailure): void {
  discardText(record);
  closeAll(record, 'FAILED');
  record.update({ error });
  record.emit({ type: 'RUN_ERROR', code: error.code, message: error.message });
  const { id: runId, sessionId, trigger } = record.run;
  if (trigger === 'SCHEDULE') record.notify({ type: 'schedule.run_failed', data: { runId, sessionId } });
  if (error.code === 'BUDGET_EXCEEDED') record.announce('budget.exceeded');
  if (!record.run.parentId) record.announce('run.failed', { code: error.code });
}

/** `streamed` is what the user has seen of an open message, and is kept. The new epoch fences off the worker. */
export function cancelRun(record: RunRecord, streamed: string, actor: Caller | null): void {
  record.audit('run.cancelled', actor);
  if (record.run.openMessageId) addMessage(record, { text: streamed, shown: true });
  closeAll(record, 'CANCELLED');
  record.update({ epoch: record.run.epoch + 1, cancelledBy: actor?.userId ?? null });
  emitRunFinished(record, { type: 'cancelled' });
}

/** A retry keeps every stored result, and has the limits anew. */
export function reopenRun(record: RunRecord, caller: Caller): void {
  record.audit('run.retried', caller);
  requeue(record);
  record.update({ error: null, finishedAt: null, workedMs: 0, expiredLeases: 0, budgetFrom: record.modelCalls.length });
  record.update({ retriedAt: record.run.queuedAt, caller });
}

/** Whatever way a run ends, it leaves no approval, call, todo or step open. */
function closeAll(record: RunRecord, status: 'COMPLETED' | 'FAILED' | 'CANCELLED'): void {
  const inSegment = record.run.status === 'RUNNING';
  const what = status === 'CANCELLED' ? 'The run was cancelled' : 'The run failed';
  cancelWaits(record);
  if (!inSegment) emitRunStarted(record);
  for (const call of record.calls.filter(isOpen)) {
    const unsent = notRun(`${what} before this call ran.`, status === 'CANCELLED' ? status : 'NOT_RUN');
    const isUnderWay = wasSent(call) || (record.run.status === 'AWAITING_CALLBACK' && call.effect !== 'read');
    const isWithApp =
      call.effect === 'client' && (call.clientAnswer !== null || record.run.status === 'AWAITING_CLIENT_TOOL');
    const unanswered = isUnderWay
      ? outcomeUnknown(`${what} while this call was under way.`)
      : isWithApp
        ? leftWithApp(unsent)
        : unsent;
    endCall(
      record,
      call,
      call.effect !== 'client' && call.clientAnswer ? resultOfAnswer(call.clientAnswer, call) : unanswered,
    );
  }
  for (const call of record.calls.filter(isStoring)) recordStoredResult(record, call, null);
  const mayBeDone = status === 'COMPLETED' || changesOf(record).some(mayHaveHappened);
  changeTodos(record, (todo) => (isOpenTodo(todo) ? (mayBeDone ? 'UNCONFIRMED' : 'FAILED') : undefined));
  if (inSegment) emitStepFinished(record);
  record.update({ status, finishedAt: new Date(), pauseEndsAt: null });
  if (isTask(record.run)) record.notify({ type: 'child.ended', data: { runId: record.run.id } });
}
