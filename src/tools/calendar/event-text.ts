import { toText } from 'rrule-temporal/totext';
import type { CalendarEvent, Timing } from './event.js';
import { firstDay } from './timing.js';
import { inZone } from './wall-time.js';

const DAY = { weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' } as const;
const TIME = { hour: 'numeric', minute: '2-digit' } as const;

/** One line for a person, with the dates as their locale writes them. */
export function eventText(event: CalendarEvent, locale: string): string {
  const repeats = event.recurrence && event.id === event.seriesId ? ruleText(event.recurrence, event) : null;
  const parts = [event.title, timingText(event, locale), repeats, event.location];
  return parts.filter(Boolean).join(' · ').replace(/\s+/g, ' ');
}

function timingText({ startAt, endAt, timeZone, allDay }: Timing, locale: string): string {
  // The server's own locale must not be the fallback.
  const format = new Intl.DateTimeFormat([locale, 'en'], { ...DAY, ...(!allDay && TIME), timeZone });
  const [start, end] = [Date.parse(startAt), Date.parse(endAt)];
  if (allDay) return format.formatRange(start, end - 1);
  const [from, to] = [startAt, endAt].map((instant) => `UTC${inZone(instant, timeZone).offset}`);
  if (from !== to) return `${format.format(start)} ${from} – ${format.format(end)} ${to} (${timeZone})`;
  return `${format.formatRange(start, end)} (${timeZone === 'UTC' ? timeZone : `${timeZone}, ${from}`})`;
}

function ruleText(rule: string, timing: Timing): string {
  const day = firstDay(timing).toString().replaceAll('-', '');
  return toText(`DTSTART:${day}T000000Z\nRRULE:${rule}`, 'en');
}
