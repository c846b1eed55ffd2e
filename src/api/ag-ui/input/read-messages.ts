import { parseInput, type Schema } from '../../../platform/index.js';
import { runIdInInputId } from '../../../sessions/index.js';
import type { Part } from '../../threads/message-sender.js';
import { mediaPart, type SentMessage, type UserMessage, userMessage } from './run-agent-input.js';

/** All that is taken from a client's copy of the conversation. */
export interface News {
  /** Its last user message. If the thread has that already, sending it changes nothing. */
  message: UserMessage | undefined;
  /** Its tool messages since the last reply. Only those that a run waits for will count, and be parsed. */
  answers: Schema.ClientToolAnswerInput[];
  /** The last reply that it has asks for tools, so the thread may be paused. */
  endsInCalls: boolean;
}

export function readMessages(messages: SentMessage[]): News {
  const lastUser = messages.findLastIndex(({ role }) => role === 'user');
  const lastReply = messages.findLastIndex(({ role }) => role === 'assistant');
  const message = lastUser < 0 ? undefined : parseInput(messages[lastUser], userMessage, ['messages', lastUser]);
  const calls = messages[lastReply]?.toolCalls;
  return {
    message: message && !runIdInInputId(message.id) ? message : undefined,
    answers: messages.slice(lastReply + 1).flatMap(answerIn),
    endsInCalls: Array.isArray(calls) && calls.length > 0,
  };
}

function answerIn({ role, toolCallId, content, error }: SentMessage): Schema.ClientToolAnswerInput[] {
  if (role !== 'tool' || typeof toolCallId !== 'string') return [];
  return [typeof error === 'string' && error ? { toolCallId, error } : { toolCallId, result: content }];
}

export function partsOf({ content }: UserMessage): Part[] {
  if (typeof content === 'string') return [content];
  return content.map((part) => {
    if (part.type === 'text' && typeof part.text === 'string') return part.text;
    const { source, metadata } = mediaPart.safeParse(part).data ?? {};
    return source && { ...source, name: metadata?.filename ?? metadata?.name };
  });
}
