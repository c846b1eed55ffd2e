import type { Card } from 'tercet/client';

interface CalendarEvent {
  title: string;
  startAt: string;
  endAt: string;
  timeZone: string;
  allDay: boolean;
  location?: string | null;
  description?: string | null;
  recurrence?: string | null;
  seriesId?: string | null;
  change?: 'create' | 'update' | 'delete';
  state?: 'proposed' | 'done' | 'undone';
}

const CHANGES = {
  create: { proposed: 'New event', done: 'Added to the calendar', undone: 'Undone' },
  update: { proposed: 'Change this event', done: 'Changed', undone: 'Change undone' },
  delete: { proposed: 'Delete this event', done: 'Deleted', undone: 'Deletion undone' },
};

export function CardBody({ card }: { card: Card }) {
  if (card.type === 'calendar_card.v1' && isEvent(card.data)) return <EventView event={card.data} text={card.text} />;
  return (
    <p className="card-text" dir="auto" tabIndex={card.text.length > 500 ? 0 : undefined}>
      {card.text}
    </p>
  );
}

/** Any tool can give its card this type, and one that cannot be drawn must not take the page down. */
function isEvent(data: unknown): data is CalendarEvent {
  try {
    const event = data as CalendarEvent;
    const texts = [event.title, event.location, event.description];
    return texts.every((text) => text == null || typeof text === 'string') && whenOf(event) !== '';
  } catch {
    return false;
  }
}

function whenOf({ startAt, endAt, timeZone, allDay }: CalendarEvent): string {
  const time = allDay ? {} : ({ hour: 'numeric', minute: '2-digit', timeZoneName: 'short' } as const);
  const day = { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' } as const;
  // An all-day event ends at the midnight after its last day.
  const end = Date.parse(endAt) - (allDay ? 1 : 0);
  const range = new Intl.DateTimeFormat(undefined, { timeZone, ...day, ...time }).formatRange(Date.parse(startAt), end);
  return allDay ? `${range}, all day` : range;
}

function EventView({ event, text }: { event: CalendarEvent; text: string }) {
  const { change, state } = event;
  const part = (options: Intl.DateTimeFormatOptions) =>
    new Date(event.startAt).toLocaleString(undefined, { timeZone: event.timeZone, ...options });
  const gone = (change === 'create' && state === 'undone') || (change === 'delete' && state === 'done');
  // Only the text says what the event was before, which part of a series is meant, and what it overlaps.
  const textSaysMore = Boolean(event.seriesId ?? event.recurrence) || text.includes('\n');
  const lines = textSaysMore ? [text] : [whenOf(event), event.location, event.description];

  return (
    <div className="event" data-gone={gone}>
      <div className="date" aria-hidden="true">
        <span>{part({ month: 'short' })}</span>
        <strong>{part({ day: 'numeric' })}</strong>
      </div>
      <div>
        {change && state && <small>{CHANGES[change]?.[state]}</small>}
        <h2 dir="auto">{event.title}</h2>
        {lines.map(
          (line, index) =>
            line && (
              <p key={index} dir="auto">
                {line}
              </p>
            ),
        )}
      </div>
    </div>
  );
}
