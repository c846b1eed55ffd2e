import { earlierCallsOf } from './history.js';
import type { AgentEvent, Approval, Conversation, Message, ToolCall, Turn } from './types.js';

type EventOf<Name> = Extract<AgentEvent, { __typename: Name }>;

export const EMPTY_CONVERSATION: Conversation = { turns: [], cursor: 0 };

/**
 * The conversation after one more event. What did not change keeps its identity.
 *
 * The conversation may be ahead of the event, since a session's history is read after its cursor. Every rule here
 * therefore ends in the same place whether or not it meets what it would have added.
 */
export function fold(conversation: Conversation, event: AgentEvent): Conversation {
  if (event.seq <= conversation.cursor) return conversation;
  const hidden = (event.__typename === 'RunQueued' && event.replacedRunIds) || [];
  const turns = conversation.turns.filter(({ runId }) => !hidden.includes(runId));
  const isNew = event.__typename === 'RunQueued' && !turns.some((turn) => turn.runId === event.runId);
  return {
    cursor: event.seq,
    turns: isNew
      ? [...turns, queued(event)]
      : turns.map((turn) => (turn.runId === event.runId ? advance(turn, event) : advanceEarlier(turn, event))),
  };
}

function queued({ runId, input, trigger, earlierCalls }: EventOf<'RunQueued'>): Turn {
  const message: Message = { ...input, role: input.role ?? 'USER', streaming: false, toolCalls: [] };
  const untyped = trigger && trigger !== 'MESSAGE' && { trigger };
  return {
    runId,
    ...untyped,
    ...earlierCallsOf(earlierCalls),
    status: 'QUEUED',
    stage: null,
    messages: [message],
    todos: [],
    approvals: [],
    error: null,
  };
}

function advance(turn: Turn, event: AgentEvent): Turn {
  switch (event.__typename) {
    case 'RunStarted':
      return { ...turn, status: 'RUNNING', error: null };
    case 'StepStarted':
      return { ...turn, stage: event.stage };
    case 'TodosChanged':
      return { ...turn, todos: event.todos };
    case 'TextMessageStart':
      return changeMessage(withMessage(turn, event.messageId), event.messageId, () => ({ text: '', streaming: true }));
    case 'TextMessageContent':
      // A message that is not streaming began before the cursor, and the history gave all of it.
      return changeMessage(turn, event.messageId, ({ text, streaming }) => streaming && { text: text + event.delta });
    case 'TextMessageEnd':
      if (event.discarded) return { ...turn, messages: turn.messages.filter(({ id }) => id !== event.messageId) };
      return changeMessage(turn, event.messageId, () => ({
        streaming: false,
        ...(event.truncated && { truncated: true }),
        ...(event.sources?.length > 0 && { sources: event.sources }),
      }));
    case 'ToolCallStart':
      return startCall(turn, event);
    case 'ToolCallArgs':
      return changeCall(turn, event.toolCallId, (call) =>
        call.partialArgs === undefined ? call : { ...call, partialArgs: call.partialArgs + event.delta },
      );
    case 'ToolCallEnd':
      return changeCall(turn, event.toolCallId, ({ partialArgs, ...call }) =>
        partialArgs === undefined ? call : { ...call, args: parseArgs(partialArgs) },
      );
    case 'ToolCallResult':
      return changeCall(turn, event.toolCallId, (call) => ({ ...call, status: event.status, card: event.card }));
    case 'ToolProgress':
    case 'CardUpdated':
      return changeCall(turn, event.toolCallId, (call) => updated(call, event));
    case 'ApprovalDecided':
      return decide(turn, event.approval);
    case 'RunFinished':
      return finish(turn, event);
    case 'RunError':
      return { ...turn, status: 'FAILED', stage: null, error: { code: event.code, message: event.message } };
    default:
      return turn;
  }
}

/** A hidden turn's task goes on, and its buttons can still be pressed. */
function advanceEarlier(turn: Turn, event: AgentEvent): Turn {
  if (event.__typename !== 'CardUpdated' && event.__typename !== 'ToolProgress') return turn;
  if (!turn.earlierCalls?.some(({ id }) => id === event.toolCallId)) return turn;
  return {
    ...turn,
    earlierCalls: turn.earlierCalls.map((call) => (call.id === event.toolCallId ? updated(call, event) : call)),
  };
}

function updated(call: ToolCall, event: EventOf<'CardUpdated' | 'ToolProgress'>): ToolCall {
  return event.__typename === 'CardUpdated'
    ? { ...call, status: event.newStatus ?? call.status, card: event.card }
    : { ...call, progress: { text: event.text, fraction: event.fraction } };
}

function startCall(turn: Turn, { messageId, toolCallId: id, name }: EventOf<'ToolCallStart'>): Turn {
  const call: ToolCall = { id, name, args: {}, status: 'PENDING', card: null, partialArgs: '' };
  return changeMessage(
    withMessage(turn, messageId),
    messageId,
    ({ toolCalls }) => !toolCalls.some((known) => known.id === id) && { toolCalls: [...toolCalls, call] },
  );
}

function decide(turn: Turn, decided: Approval): Turn {
  const approvals = turn.approvals.map((known) => (known.id === decided.id ? decided : known));
  const resumed = turn.status === 'AWAITING_APPROVAL' && approvals.every(({ status }) => status !== 'PENDING');
  const edited = changeCall(turn, decided.toolCall.id, (call) => ({ ...call, args: decided.toolCall.args }));
  return { ...edited, approvals, status: resumed ? 'QUEUED' : turn.status };
}

function finish(turn: Turn, { outcome, approvals: asked }: EventOf<'RunFinished'>): Turn {
  if (outcome === 'INTERRUPT') {
    // One that is already known may have been decided since, and must not be asked again.
    const approvals = [...turn.approvals, ...asked.filter(({ id }) => !turn.approvals.some((a) => a.id === id))];
    return { ...turn, approvals, status: asked.length > 0 ? 'AWAITING_APPROVAL' : 'AWAITING_CLIENT_TOOL' };
  }
  const approvals = turn.approvals.map((a): Approval => (a.status === 'PENDING' ? { ...a, status: 'CANCELLED' } : a));
  return { ...turn, approvals, stage: null, error: null, status: outcome === 'CANCELLED' ? 'CANCELLED' : 'COMPLETED' };
}

function withMessage(turn: Turn, id: string): Turn {
  if (turn.messages.some((message) => message.id === id)) return turn;
  const message: Message = { id, role: 'ASSISTANT', text: '', streaming: false, attachments: [], toolCalls: [] };
  return { ...turn, messages: [...turn.messages, message] };
}

function changeMessage(turn: Turn, id: string, change: (message: Message) => Partial<Message> | false): Turn {
  const messages = turn.messages.map((message) => {
    const changes = message.id === id && change(message);
    return changes ? { ...message, ...changes } : message;
  });
  return { ...turn, messages };
}

function changeCall(turn: Turn, id: string, change: (call: ToolCall) => ToolCall): Turn {
  const parent = turn.messages.find(({ toolCalls }) => toolCalls.some((call) => call.id === id));
  if (!parent) return turn;
  const toolCalls = parent.toolCalls.map((call) => (call.id === id ? change(call) : call));
  return changeMessage(turn, parent.id, () => ({ toolCalls }));
}

/** A model can write arguments that are not JSON. They are shown as written. */
function parseArgs(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
