import { type Card, type CardAction, card } from '../card.js';
import { eventText } from './event-text.js';
import type { CalendarEvent } from './event.js';
import { firstDay, lastDay } from './timing.js';
import { inZone } from './wall-time.js';

export type ChangeKind = 'create' | 'update' | 'delete';

/** With wall times, so that neither a model nor a client has to convert. All-day: the first and the last day. */
type EventData = CalendarEvent & { localStart: string; localEnd: string };

export type ChangeData = Omit<EventData, 'id'> & {
  /** Null in the preview of a new event. */
  id: string | null;
  change: ChangeKind;
  state: 'proposed' | 'done' | 'undone';
  before?: EventData;
};

const WORDS = {
  create: { proposed: 'Create', done: 'Created', undone: 'Undone, and no longer in the calendar' },
  update: { proposed: 'After', done: 'Changed', undone: 'Undone, and again' },
  delete: { proposed: 'Delete', done: 'Deleted', undone: 'Undone, and back in the calendar' },
};

interface Shown {
  change: ChangeKind;
  /** As the change leaves it; for a deletion, as it was. */
  event: CalendarEvent;
  locale: string;
}

/** `notes` stay out of `data`, which must change only when the change itself does. */
export function previewCard(shown: Shown, before: CalendarEvent | undefined, notes: string[]): Card<ChangeData> {
  const { data, text } = changeCard(shown, 'proposed', []);
  const lines = before ? [`Before: ${eventText(before, shown.locale)}`, text] : [text];
  const { description } = shown.event;
  if (shown.change !== 'delete' && description !== (before?.description ?? null)) {
    lines.push(`Description: ${description ?? '(none)'}`);
  }
  return card({
    type: 'calendar_card.v1',
    data: {
      ...data,
      ...(shown.change === 'create' && { id: null, seriesId: null }),
      ...(before && { before: dataOf(before) }),
    },
    text: [...lines, ...notes].join('\n'),
  });
}

export function doneCard(shown: Shown, publicUrl: string): Card<ChangeData> {
  const links = shown.change === 'delete' ? [] : [icsLink(shown.event, publicUrl)];
  return changeCard(shown, 'done', [{ key: 'undo', label: 'Undo' }, ...links]);
}

export function undoneCard(shown: Shown, publicUrl: string): Card<ChangeData> {
  return changeCard(shown, 'undone', shown.change === 'create' ? [] : [icsLink(shown.event, publicUrl)]);
}

/** Cut to `maxBytes`, since a larger card would go to object storage and clients could not show it as a list. */
export function listCard(events: CalendarEvent[], most: { maxEvents: number; maxBytes: number }, locale: string): Card {
  const rows = events
    .slice(0, most.maxEvents)
    .map((event) => ({ data: dataOf(event), text: eventText(event, locale) }));
  for (; ; rows.pop()) {
    const more = rows.length < events.length;
    const lines = [...rows.map(({ text }) => text), ...(more ? ['There are more after these.'] : [])];
    const list = card({
      type: 'calendar_list_card.v1',
      data: { events: rows.map(({ data }) => data), more },
      text: lines.join('\n') || 'No events.',
    });
    if (rows.length <= 1 || Buffer.byteLength(JSON.stringify(list)) <= most.maxBytes) return list;
  }
}

function changeCard({ change, event, locale }: Shown, state: ChangeData['state'], actions: CardAction[]) {
  const part = event.seriesId && (event.id === event.seriesId ? ' (the whole series)' : ' (this occurrence only)');
  const text = `${WORDS[change][state]}${part ?? ''}: ${eventText(event, locale)}`;
  return card<ChangeData>({ type: 'calendar_card.v1', data: { ...dataOf(event), change, state }, text, actions });
}

function dataOf(event: CalendarEvent): EventData {
  if (event.allDay) return { ...event, localStart: firstDay(event).toString(), localEnd: lastDay(event).toString() };
  const local = (instant: string) => inZone(instant, event.timeZone).toString({ timeZoneName: 'never' });
  return { ...event, localStart: local(event.startAt), localEnd: local(event.endAt) };
}

function icsLink({ id }: CalendarEvent, publicUrl: string): CardAction {
  return { key: 'ics', label: 'Download (.ics)', url: `${publicUrl}/v1/calendar/events/${id}.ics` };
}
