import { DefaultChatTransport, type UIMessage } from 'ai';

declare const TERCET_URL: string;

export type Message = UIMessage<{ status?: string; error?: { message: string } | null }>;

export interface Card {
  text: string;
}

const api = `${TERCET_URL}/v1/agent/chat`;
/** Where users sign in, add `authorization: 'Bearer …'`. */
const headers = { 'Tercet-AI-Version': '7' };

async function request(chatId: string, path: string, method: string): Promise<unknown> {
  const response = await fetch(`${api}/${encodeURIComponent(chatId)}/${path}`, { method, headers });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const loadMessages = (chatId: string) => request(chatId, 'messages', 'GET') as Promise<Message[]>;

/** useChat's own `stop` only closes the connection, which looks like a reload to the server. */
export const stopRun = (chatId: string): Promise<unknown> => request(chatId, 'stop', 'POST');

/** `loaded` is the history with which the page began. */
export function transportAfter(loaded: Message[]): DefaultChatTransport<Message> {
  return new DefaultChatTransport({
    api,
    headers,
    body: { timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone },
    // With `after`, an answer that ends between loading the history and resuming is still streamed.
    prepareReconnectToStreamRequest: ({ id }) => ({
      api: `${api}/${encodeURIComponent(id)}/stream?after=${encodeURIComponent(loaded.at(-1)?.id ?? '')}`,
    }),
  });
}
