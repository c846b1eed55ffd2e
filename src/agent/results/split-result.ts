import { beginningOf } from '../../platform/index.js';
import type { ToolCall } from '../../sessions/index.js';
import type { Card } from '../../tools/index.js';
import { READ_TOOL_RESULT, storedResultCard } from './stored-result-card.js';

export interface Payload {
  mimeType: string;
  content: Buffer;
}

/** The card to keep in the row and, if the result is larger than `inlineBytes`, the whole of it for storage. */
export function splitResult(
  call: Pick<ToolCall, 'id' | 'name'>,
  card: Card,
  inlineBytes: number,
): { card: Card; payload?: Payload } {
  const { data } = card;
  const whole = typeof data === 'string' ? data : JSON.stringify(data);
  const size = Buffer.byteLength(whole);
  if (size <= inlineBytes || call.name === READ_TOOL_RESULT) {
    return { card: { ...card, text: beginningOf(card.text, inlineBytes) } };
  }

  // A character is at most six bytes of JSON, so the beginning always fits.
  const beginning = beginningOf(whole, Math.floor(inlineBytes / 8));
  // A button's handler needs the tool's own data, which is no longer on the card.
  const links = card.actions.filter(({ url }) => url !== undefined);
  return {
    card: storedResultCard({ resultId: call.id, size, state: 'STORING', beginning }, links),
    payload: {
      mimeType: typeof data === 'string' ? 'text/plain; charset=utf-8' : 'application/json',
      content: Buffer.from(whole),
    },
  };
}
