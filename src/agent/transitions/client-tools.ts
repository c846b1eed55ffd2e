import { notFound, TercetError } from '../../platform/index.js';
import { type ClientAnswer, isOpen, type RunRecord, type RunState, type ToolCall } from '../../sessions/index.js';
import { updateCall } from './calls.js';
import { emitRunFinished, emitStepFinished, requeue } from './stretches.js';

export function unansweredCalls(state: RunState): ToolCall[] {
  return state.calls.filter((call) => call.effect === 'client' && isOpen(call) && !call.clientAnswer);
}

export function pauseForClient(record: RunRecord, lifeMs: number): void {
  emitStepFinished(record);
  emitRunFinished(record, { type: 'success', pendingToolCallIds: unansweredCalls(record).map(({ id }) => id) });
  record.update({ status: 'AWAITING_CLIENT_TOOL', pauseEndsAt: new Date(Date.now() + lifeMs) });
}

/** The first answer to a call stands, and the last one of a pause puts the run back in the queue. */
export function answerCall(record: RunRecord, toolCallId: string, answer: ClientAnswer): void {
  const call = record.calls.find(({ id, effect }) => id === toolCallId && effect === 'client');
  if (!call) throw notFound('client tool call of this run', toolCallId);
  if (call.clientAnswer && !('expired' in call.clientAnswer)) return;
  if (record.run.status !== 'AWAITING_CLIENT_TOOL' || !unansweredCalls(record).includes(call)) {
    throw new TercetError('CONFLICT', `The run is not waiting for an answer to the call "${toolCallId}".`);
  }
  updateCall(record, call, { clientAnswer: answer });
  if (unansweredCalls(record).length === 0) requeue(record);
}
