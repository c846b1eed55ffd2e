import type { ChatCall } from '../../chat.js';
import { type Part, replayOf } from '../provider-state.js';
import type { AssistantMessage } from './order-history.js';

export type Placed =
  | Extract<Part, { type: 'thought' }>
  | { type: 'text'; text: string; itemId?: string; phase?: string }
  | { type: 'call'; call: ChatCall; id?: string; itemId?: string }
  /** A text or a call that the reply had here, and that the message no longer has. */
  | { type: 'gap' };

/** Puts a message's text and calls back among its thoughts, in the order in which the model wrote them. */
export function layOut(message: AssistantMessage): Placed[] {
  const parts = replayOf(message)?.parts ?? [];
  const calls = [...(message.calls ?? [])];
  let { text } = message;
  const unchanged = text.length === parts.reduce((sum, part) => sum + (part.type === 'text' ? part.length : 0), 0);

  const placed = parts.map((part): Placed => {
    if (part.type === 'thought') return part;
    if (part.type === 'call') return calls[0]?.name === part.name ? { ...part, call: calls.shift()! } : { type: 'gap' };
    const piece = unchanged ? text.slice(0, part.length) : text;
    text = text.slice(piece.length);
    return /\S/.test(piece) ? { ...part, text: piece } : { type: 'gap' };
  });
  return [
    ...(/\S/.test(text) ? [{ type: 'text' as const, text }] : []),
    ...placed,
    ...calls.map((call) => ({ type: 'call' as const, call })),
  ];
}
