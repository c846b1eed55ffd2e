import type { ChatReply } from '../../llm/index.js';
import { newId } from '../../platform/index.js';
import {
  type ControlCall,
  type Message,
  metadataOf,
  type ModelCall,
  type RunRecord,
  type RunState,
  showTodo,
  type ToolCall,
} from '../../sessions/index.js';
import type { ValidatedCall } from '../calls/call-policy.js';
import { isRepeat } from '../calls/call-results.js';
import { PLAN, titlesIn, type TodoUpdate, updatesIn } from '../stages/controls.js';
import { endCall } from './calls.js';
import { addTodos, changeTodos } from './todos.js';

export interface ValidatedReply extends Omit<ChatReply, 'calls'> {
  calls: ValidatedCall[];
  controls: ControlCall[];
  sources?: Message['sources'];
  timing: Pick<ModelCall, 'startedAt' | 'firstTokenMs' | 'durationMs'>;
}

export function recordReply(record: RunRecord, reply: ValidatedReply, showsText: boolean): void {
  const { model, inputTokens, outputTokens, cachedInputTokens, reasoningTokens, calls, controls, replay } = reply;
  const { id: runId, stage } = record.run;
  const text = showsText ? reply.text : '';
  const message = addMessage(record, {
    text,
    shown: text !== '' || calls.length > 0,
    truncated: text !== '' && reply.truncated,
    sources: reply.sources ?? null,
    notes: (!showsText && reply.text) || null,
    controls: controls.length > 0 ? controls : null,
    replay,
  });
  const position = record.modelCalls.length;
  const usage = { inputTokens, outputTokens, cachedInputTokens, reasoningTokens };
  record.put('modelCalls', { runId, position, stage, model, ...usage, ...reply.timing });

  const isAnswer = text !== '' && calls.length === 0 && controls.length === 0;
  record.update({ expiredLeases: 0, ...(isAnswer && { answerId: message.id }) });

  const stored = calls.map(({ result, ...call }) => ({ call: addCall(record, message, call), result }));
  for (const { call, result } of stored) if (result) endCall(record, call, result);
  applyUpdates(record, controls, ({ status }) => status === 'IN_PROGRESS');
}

/** Answers a reply's control calls. That waits for its tool calls, so that no todo is completed by a call that fails. */
export function applyPlanAndTodoCalls(record: RunRecord, message: Message): void {
  const controls = message.controls ?? [];
  const plans = controls.filter(({ name }) => name === PLAN.name);
  const whole = allCallsSucceeded(record, message);
  if (plans.length > 0)
    addTodos(
      record,
      plans.flatMap(({ args }) => titlesIn(args)),
    );
  else applyUpdates(record, controls, ({ status }) => whole || status !== 'COMPLETED');

  const todos = record.todos.map(showTodo).map(({ key, status }) => ({ id: key, status: status.toLowerCase() }));
  const resultOf = ({ name, args }: ControlCall) => {
    if (name !== PLAN.name && !updatesIn(args))
      return { error: 'Send {"updates": [{"id": "1", "status": "completed"}]}.' };
    return whole ? { todos } : { todos, note: 'No todo was completed, as a call in the same reply did not succeed.' };
  };
  const settled = controls.map((control) => ({
    ...control,
    result: control.result ?? JSON.stringify(resultOf(control)),
  }));
  record.put('messages', { ...message, controls: settled });
}

export function allCallsSucceeded(state: RunState, message: Message): boolean {
  return state.calls.every((call) => call.messageId !== message.id || call.status === 'SUCCEEDED' || isRepeat(call));
}

function applyUpdates(record: RunRecord, controls: ControlCall[], holds: (update: TodoUpdate) => boolean): void {
  const updates = controls.flatMap(({ args }) => updatesIn(args) ?? []).filter(holds);
  changeTodos(record, (todo) => updates.findLast(({ id }) => id === showTodo(todo).key)?.status);
}

export function addCall(
  record: RunRecord,
  { id: messageId, sessionId, runId, turn }: Message,
  call: ValidatedCall,
): ToolCall {
  const toolCallId = call.id;
  record.emit(
    { type: 'TOOL_CALL_START', toolCallId, toolCallName: call.name, parentMessageId: messageId },
    { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(call.args) },
    { type: 'TOOL_CALL_END', toolCallId },
  );
  return record.put('calls', {
    ...call,
    sessionId,
    runId,
    turn,
    messageId,
    position: record.calls.length,
    status: 'PENDING',
    proposedArgs: null,
    approvalId: null,
    allowanceId: null,
    taskId: null,
    clientAnswer: null,
    card: null,
    payload: null,
    progress: null,
    pressed: [],
    startedAt: null,
    finishedAt: null,
  });
}

export function openText(record: RunRecord, delta: string): void {
  const messageId = newId();
  record.update({ openMessageId: messageId });
  record.emit({ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' });
  addText(record, delta);
}

export function addText(record: RunRecord, delta: string): void {
  const messageId = record.run.openMessageId;
  if (messageId && delta) record.emit({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta });
}

/** The open message was cut off by a crash or a failure, and does not become history. */
export function discardText(record: RunRecord): void {
  const messageId = record.run.openMessageId;
  if (!messageId) return;
  record.update({ openMessageId: null });
  record.emit({ type: 'TEXT_MESSAGE_END', messageId, metadata: { discarded: true } });
}

/** Stores a message of the assistant. If one is being streamed, this is that one, and it ends. */
export function addMessage(record: RunRecord, fields: Pick<Message, 'text' | 'shown'> & Partial<Message>): Message {
  const { id: runId, sessionId, turn, stage, openMessageId } = record.run;
  if (openMessageId) {
    record.update({ openMessageId: null });
    const metadata = metadataOf(fields);
    record.emit({ type: 'TEXT_MESSAGE_END', messageId: openMessageId, ...(metadata && { metadata }) });
  }
  return record.put('messages', {
    id: openMessageId ?? newId(),
    sessionId,
    runId,
    turn,
    position: record.messages.length,
    role: 'ASSISTANT',
    stage,
    truncated: false,
    notes: null,
    attachmentIds: null,
    documents: null,
    sources: null,
    controls: null,
    replay: null,
    createdAt: new Date(),
    ...fields,
  });
}
