import { deflateSync, inflateSync } from 'node:zlib';
import type { EventBody, LoggedEvent } from '../event.js';

/** Messages' texts, by id. A message's text never changes once it is stored. */
export type Texts = Record<string, string | undefined>;

/** Stands for a delta: `length` UTF-16 units of the message's text, `gap` after the end of the one before. */
type Place = { type: 'TEXT_MESSAGE_CONTENT'; messageId: string; delta: [gap: number, length: number] };

/** A pack is a list of these, as JSON, deflated. It is stored, so a change here is a change of format. */
type Entry = [runId: string, msSinceLast: number, body: EventBody | Place];

const isPlace = (body: Entry[2]): body is Place => body.type === 'TEXT_MESSAGE_CONTENT' && Array.isArray(body.delta);

/** `events` follow each other without a gap. A delta that is not in `texts`, such as a discarded one, is kept whole. */
export function pack(events: LoggedEvent[], texts: Texts): Buffer {
  const ends = new Map<string, number>();
  const placeOf = (body: EventBody): Place | undefined => {
    if (body.type !== 'TEXT_MESSAGE_CONTENT') return undefined;
    const end = ends.get(body.messageId) ?? 0;
    const start = texts[body.messageId]?.indexOf(body.delta, end) ?? -1;
    if (start < 0) return undefined;
    ends.set(body.messageId, start + body.delta.length);
    return { ...body, delta: [start - end, body.delta.length] };
  };
  const entries = events.map(({ runId, at, body }, index): Entry => {
    return [runId, at.getTime() - (events[index - 1]?.at.getTime() ?? 0), placeOf(body) ?? body];
  });
  return deflateSync(JSON.stringify(entries));
}

/** Undefined if a text is gone, as it is once the session has been deleted. */
export async function unpack(
  { firstSeq, data }: { firstSeq: number; data: Buffer },
  loadTexts: (messageIds: string[]) => Promise<Texts>,
): Promise<LoggedEvent[] | undefined> {
  const entries = JSON.parse(inflateSync(data).toString()) as Entry[];
  const messageIds = [...new Set(entries.flatMap(([, , body]) => (isPlace(body) ? body.messageId : [])))];
  const texts = messageIds.length > 0 ? await loadTexts(messageIds) : {};
  if (messageIds.some((id) => texts[id] === undefined)) return undefined;

  const ends = new Map<string, number>();
  const filled = (place: Place): EventBody => {
    const [gap, length] = place.delta;
    const start = (ends.get(place.messageId) ?? 0) + gap;
    ends.set(place.messageId, start + length);
    return { ...place, delta: texts[place.messageId]!.slice(start, start + length) };
  };
  let time = 0;
  return entries.map(([runId, msSinceLast, body], index) => ({
    seq: firstSeq + index,
    runId,
    at: new Date((time += msSinceLast)),
    body: isPlace(body) ? filled(body) : body,
  }));
}
