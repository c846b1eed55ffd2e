import { randomUUID } from 'node:crypto';
import type { User } from './user.js';

/** What React's `useChat` wraps, with the stock transport and the stock rules for sending by itself. */
export function openChat(
  ai,
  { url }: { url: string },
  user: User,
  { id = randomUUID(), messages = [], body, headers, ...options } = {},
) {
  const posted = [];
  const state = {
    status: 'ready',
    error: undefined,
    messages,
    pushMessage: (message) => (state.messages = [...state.messages, message]),
    popMessage: () => (state.messages = state.messages.slice(0, -1)),
    replaceMessage: (index, message) => (state.messages = state.messages.with(index, state.snapshot(message))),
    snapshot: (value) => JSON.parse(JSON.stringify(value)),
  };
  const transport = new ai.DefaultChatTransport({
    api: `${url}/v1/agent/chat`,
    body,
    headers: { authorization: `Bearer ${user.token}`, ...headers },
    fetch(address, init) {
      if (init.body) posted.push(JSON.parse(init.body));
      return fetch(address, init);
    },
  });
  const sendAutomaticallyWhen = (chat) =>
    ai.lastAssistantMessageIsCompleteWithApprovalResponses(chat) ||
    ai.lastAssistantMessageIsCompleteWithToolCalls(chat);
  const chat = new (class extends ai.AbstractChat {})({ id, state, transport, sendAutomaticallyWhen, ...options });
  return Object.assign(chat, { posted });
}

/** Each message as its role and its parts in a few words. */
export function outlineOf(messages): string[][] {
  const describe = ({ type, text, state }) =>
    type === 'text' ? text : type.startsWith('tool-') ? `${type.slice(5)}: ${state}` : type;
  return messages.map(({ role, parts }) => [
    role,
    ...parts.filter(({ type }) => type !== 'step-start' && type !== 'data-todos').map(describe),
  ]);
}
