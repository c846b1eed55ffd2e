import {
  hasEnded,
  isTask,
  resultMessageId,
  type RunRecord,
  type StoredPayload,
  type ToolCall,
} from '../../sessions/index.js';
import { type CallResult, failed, notRun } from '../calls/call-results.js';
import { isStoringData, storedResultCard, type StoringCall } from '../results/stored-result-card.js';

const MAX_QUESTIONS_FOR_A_CALL = 3;

export function updateCall(record: RunRecord, call: ToolCall, fields: Partial<ToolCall>): ToolCall {
  return record.put('calls', { ...call, ...record.calls[call.position], ...fields });
}

/** Of a call that is sent again, `reconcile` must know the newest time: that try may still be on its way. */
export function startCall(record: RunRecord, call: ToolCall): void {
  updateCall(record, call, { status: 'RUNNING', startedAt: (!wasSent(call) && call.startedAt) || new Date() });
}

export function endCall(record: RunRecord, call: ToolCall, { status, card }: CallResult): void {
  // What was posted to a callback may be large, and the card has it from now on.
  const ended = updateCall(record, call, {
    status,
    card,
    finishedAt: new Date(),
    ...(call.runsAs && { clientAnswer: null }),
  });
  const { id: toolCallId, name: toolName, effect, startedAt, approvalId } = ended;
  if ((effect === 'database' || effect === 'external') && startedAt && status !== 'NOT_RUN' && status !== 'DEFERRED') {
    const actor = record.approvals.find(({ id }) => id === approvalId)?.decider ?? record.run.caller;
    record.audit(`call.${status.toLowerCase() as Lowercase<typeof status>}`, actor, call);
  }
  // A receipt counts, since the result will take its place in the history at any moment.
  if (ended.untrusted && status !== 'NOT_RUN') record.distrust([toolName]);
  if (status === 'FAILED' || status === 'NOT_RUN') record.refund(ended);
  if (status === 'OUTCOME_UNKNOWN') record.announce('call.outcome_unknown', { toolCallId, toolName });
  if (status === 'OUTCOME_UNKNOWN' && effect !== 'agent') {
    record.notify({ type: 'call.reconcile', data: { runId: record.run.id, toolCallId } });
  }
  record.update({ expiredLeases: 0 });
  record.emit({
    type: 'TOOL_CALL_RESULT',
    messageId: resultMessageId(call.id),
    toolCallId: call.id,
    role: 'tool',
    content: JSON.stringify(card),
    metadata: { status },
  });
}

/** For a call that has ended, and whose run no worker has: its task has ended, or its outcome was found out. */
export function amendCall(record: RunRecord, call: ToolCall, fields: Partial<ToolCall> & CallResult): void {
  const { status, card } = fields;
  updateCall(record, call, fields);
  record.emit({ type: 'CUSTOM', name: 'CardUpdated', value: { toolCallId: call.id, card, status } });
  if (record.run.parentId && hasEnded(record.run))
    record.notify({ type: 'child.ended', data: { runId: record.run.id } });
}

/** For a call that was to run unasked when the model made it. */
export function requireApproval(record: RunRecord, call: ToolCall): void {
  updateCall(record, call, { needsApproval: true });
}

/** What the user approved is no longer what would happen. */
export function askAgain(record: RunRecord, call: ToolCall): void {
  const asked = record.approvals.filter(({ toolCallId }) => toolCallId === call.id).length;
  if (isTask(record.run) && !call.rule?.approvers) {
    // The user is asked only in their own session, which has gone on.
    endCall(record, call, notRun('Not done: what it would do changed after it was approved.'));
  } else if (asked < MAX_QUESTIONS_FOR_A_CALL)
    updateCall(record, call, { status: 'PENDING', approvalId: null, startedAt: null });
  else endCall(record, call, failed(`Not done: what it would do changed after each of ${asked} approvals.`));
}

/** Whether it has left Tercet's hands, so that it may have had an effect that no rollback takes back. */
export function wasSent(call: ToolCall): boolean {
  return (call.effect === 'external' || call.effect === 'agent') && call.status === 'RUNNING';
}

/** Says where a large result and its images went, or that they were not kept. The call has succeeded either way. */
export function recordStoredResult(
  record: RunRecord,
  call: StoringCall,
  payload: StoredPayload | null,
  imageIds: string[] = [],
): void {
  const state = payload ? 'STORED' : 'NOT_KEPT';
  const settled = isStoringData(call) ? storedResultCard({ ...call.card.data, state }, call.card.actions) : call.card;
  const card = call.card.imageIds === null ? { ...settled, imageIds } : settled;
  updateCall(record, call, { card, payload });
  record.emit({ type: 'CUSTOM', name: 'CardUpdated', value: { toolCallId: call.id, card } });
}
