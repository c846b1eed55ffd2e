import type { Message as AgUiMessage } from '@ag-ui/core';
import {
  inputIdOf,
  type Message,
  metadataOf,
  progressMessageId,
  resultMessageId,
  type RunState,
  showTodo,
  todosMessageId,
  type ToolCall,
} from '../../../sessions/index.js';

/** An attachment as a message's part, or nothing if it is gone. */
export type PartOf = (attachmentId: string) => MediaPart | undefined;

export interface MediaPart {
  type: 'image' | 'audio' | 'document';
  metadata?: { filename: string };
  source: { type: 'url'; value: string; mimeType: string };
}

/** A run's messages, with the ids and in the order in which a client that followed it would have them. */
export function messagesOf(state: RunState, earlierCalls: ToolCall[], partOf: PartOf): AgUiMessage[] {
  const [request, ...shown] = state.messages.filter((message) => message.shown);
  const from = (messages: Message[]) =>
    messages.flatMap((message) =>
      reply(
        message,
        state.calls.filter(({ messageId }) => messageId === message.id),
      ),
    );
  const earlier = earlierCalls.length > 0 ? reply({ id: `${state.run.id}:earlier`, text: '' }, earlierCalls) : [];
  const beforePlan = ({ stage }: Message) => stage === 'intent';
  return [
    input(state, request!, partOf),
    ...earlier,
    ...from(shown.filter(beforePlan)),
    ...todos(state),
    ...from(shown.filter((each) => !beforePlan(each))),
  ];
}

function input({ run }: RunState, { role, text, attachmentIds }: Message, partOf: PartOf): AgUiMessage {
  if (role === 'SYSTEM') return { id: inputIdOf(run), role: 'system', content: text };
  const parts = (attachmentIds ?? []).flatMap((id) => partOf(id) ?? []);
  const content = parts.length === 0 ? text : [...(text ? [{ type: 'text' as const, text }] : []), ...parts];
  return { id: inputIdOf(run), role: 'user', content };
}

function reply(
  { id, text, truncated, sources }: Pick<Message, 'id' | 'text'> & Partial<Message>,
  calls: ToolCall[],
): AgUiMessage[] {
  const metadata = metadataOf({ truncated, sources });
  const toolCalls = calls.map((call) => ({
    id: call.id,
    type: 'function' as const,
    function: { name: call.name, arguments: JSON.stringify(call.args) },
  }));
  return [
    {
      id,
      role: 'assistant',
      ...(text && { content: text }),
      ...(calls.length > 0 && { toolCalls }),
      ...(metadata && { metadata }),
    },
    ...calls.flatMap(result),
    ...calls.flatMap(progress),
  ];
}

function result({ id, card, status }: ToolCall): AgUiMessage[] {
  if (!card) return [];
  return [
    { id: resultMessageId(id), role: 'tool', toolCallId: id, content: JSON.stringify(card), metadata: { status } },
  ];
}

function progress({ id, progress: newest, status }: ToolCall): AgUiMessage[] {
  if (!newest || (status !== 'RUNNING' && status !== 'DEFERRED')) return [];
  return [
    { id: progressMessageId(id), role: 'activity', activityType: 'progress', content: { toolCallId: id, ...newest } },
  ];
}

function todos({ run, todos: list }: RunState): AgUiMessage[] {
  if (list.length === 0) return [];
  return [
    { id: todosMessageId(run.id), role: 'activity', activityType: 'todos', content: { todos: list.map(showTodo) } },
  ];
}
