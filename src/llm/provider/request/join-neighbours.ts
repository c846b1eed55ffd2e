import type { ChatMessage } from '../../chat.js';

/** Many chat templates insist that the user and the assistant take turns, and that each says something. */
export function joinNeighbours(messages: ChatMessage[]): ChatMessage[] {
  const joined: ChatMessage[] = [];
  for (const message of messages) {
    if (isEmpty(message)) continue;
    const last = joined.at(-1);
    if (last?.role === 'user' && message.role === 'user') {
      const images = [...(last.images ?? []), ...(message.images ?? [])];
      joined[joined.length - 1] = { role: 'user', text: paragraphs(last.text, message.text), images };
    } else if (last?.role === 'assistant' && message.role === 'assistant') {
      joined[joined.length - 1] = { ...message, text: paragraphs(last.text, message.text) };
    } else {
      joined.push(message);
    }
  }
  return joined;
}

export function paragraphs(first: string, second: string): string {
  return first && second ? `${first}\n\n${second}` : first || second;
}

function isEmpty(message: ChatMessage): boolean {
  if (message.role === 'tool' || /\S/.test(message.text)) return false;
  return !(message.role === 'user' ? message.images : message.calls)?.length;
}
