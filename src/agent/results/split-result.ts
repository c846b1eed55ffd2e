import { beginningOf } from '../../platform/index.js';
import type { ToolCall } from '../../sessions/index.js';
import { bytesOf, type Card } from '../../tools/index.js';
import { READ_TOOL_RESULT, storedResultCard } from './stored-result-card.js';

/** A few links always fit, however low the limit is set. */
const LEAST_FRAME_BYTES = 2048;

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
  const frameBytes = Math.max(inlineBytes, LEAST_FRAME_BYTES);
  const frameFits = bytesOf([card.type, card.actions]) <= frameBytes;
  const data = frameFits ? card.data : { data: card.data, actions: card.actions, type: card.type };
  const whole = typeof data === 'string' ? data : JSON.stringify(data);
  const size = Buffer.byteLength(whole);
  if ((frameFits && size <= inlineBytes) || call.name === READ_TOOL_RESULT) {
    return { card: { ...card, text: beginningOf(card.text, inlineBytes) } };
  }

  // A character is at most six bytes of JSON, so the beginning always fits.
  const beginning = beginningOf(whole, Math.floor(inlineBytes / 8));
  // A button's handler needs the tool's own data, which is no longer on the card.
  let room = frameBytes / (frameFits ? 1 : 2);
  const links = card.actions.filter((action) => action.url !== undefined && (room -= bytesOf(action)) >= 0);
  return {
    card: storedResultCard({ resultId: call.id, size, state: 'STORING', beginning }, links),
    payload: {
      mimeType: typeof data === 'string' ? 'text/plain; charset=utf-8' : 'application/json',
      content: Buffer.from(whole),
    },
  };
}
