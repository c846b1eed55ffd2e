import { escape, foldLines } from 'ical-generator';
import { Temporal } from 'temporal-polyfill';
import { type CalendarEvent, type Details, type Entry, type EventRef, type Series, type Timing } from './event.js';
import { eventAt } from './occurrences.js';
import { withoutEnd } from './recurrence.js';
import { firstDay, onDate } from './timing.js';
import { inZone } from './wall-time.js';

/** How far ahead the changes of a zone's offset are written out for a series with no end. */
const ZONE_YEARS = 30;

/** An RFC 5545 file for a single event, one occurrence or a whole series; undefined if there is no such occurrence. */
export function toIcs(entry: Entry, ref: EventRef, now: Date): string | undefined {
  const event = eventAt(entry, ref);
  if (!event) return undefined;
  const { series } = entry;
  const body = series && !ref.date ? seriesLines(entry, series, ref.entryId, now) : component(event.id, event, now);
  const lines = ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:-//Tercet//Calendar//EN', ...body, 'END:VCALENDAR'];
  return `${foldLines(lines.join('\r\n'))}\r\n`;
}

function seriesLines(entry: Entry, series: Series, entryId: string, now: Date): string[] {
  // Only a wall time with its zone repeats rightly across daylight saving.
  const slot = (date: string) => wallValue(onDate(entry, Temporal.PlainDate.from(date)));
  const exceptions = Object.keys(series.exceptions).map((date) => ({ date, event: eventAt(entry, { entryId, date }) }));
  const deleted = exceptions.filter(({ event }) => !event).map(({ date }) => `EXDATE${slot(date)}`);
  const changed = exceptions.filter((found): found is { date: string; event: CalendarEvent } => Boolean(found.event));
  return [
    ...(entry.allDay ? [] : zoneLines(entry, series, now)),
    ...component(entryId, entry, now, [`RRULE:${ruleOf(entry, series)}`, ...deleted], wallValue(entry)),
    ...changed.flatMap(({ date, event }) => component(entryId, event, now, [`RECURRENCE-ID${slot(date)}`])),
  ];
}

function component(id: string, event: Details, now: Date, more: string[] = [], start?: string): string[] {
  const value = (instant: string) =>
    event.allDay ? wallValue({ ...event, startAt: instant }) : `:${compact(instant)}`;
  const texts = Object.entries({ SUMMARY: event.title, LOCATION: event.location, DESCRIPTION: event.description });
  const seconds = (Date.parse(event.endAt) - Date.parse(event.startAt)) / 1000;
  return [
    'BEGIN:VEVENT',
    `UID:${id}`,
    `DTSTAMP:${compact(now.toISOString())}`,
    `DTSTART${start ?? value(event.startAt)}`,
    start && !event.allDay ? `DURATION:PT${seconds}S` : `DTEND${value(event.endAt)}`,
    ...more,
    ...texts.flatMap(([name, text]) => (text ? [`${name}:${escape(text, false).replace(/[^\P{Cc}\t]/gu, ' ')}`] : [])),
    'END:VEVENT',
  ];
}

/** UNTIL must be a date in an all-day series and UTC in any other, whichever way it was given. */
function ruleOf(entry: Entry, { rule, lastDate }: Series): string {
  if (!lastDate || !rule.includes('UNTIL=')) return rule;
  const until = entry.allDay ? lastDate : onDate(entry, Temporal.PlainDate.from(lastDate)).startAt;
  return `${withoutEnd(rule)};UNTIL=${compact(until)}`;
}

function zoneLines(entry: Entry, { lastDate }: Series, now: Date): string[] {
  const horizon = Math.max(firstDay(entry).year, now.getUTCFullYear()) + ZONE_YEARS;
  const lastYear = lastDate ? Math.min(Temporal.PlainDate.from(lastDate).year + 1, horizon) : horizon;
  const lines = ['BEGIN:VTIMEZONE', `TZID:${entry.timeZone}`];
  let before = inZone(entry.startAt, entry.timeZone).subtract({ days: 1 });
  let at: Temporal.ZonedDateTime | null = before;
  for (; at && at.year <= lastYear; before = at, at = at.getTimeZoneTransition('next')) {
    const kind = at.offsetNanoseconds > before.offsetNanoseconds ? 'DAYLIGHT' : 'STANDARD';
    const onset = at.withTimeZone('UTC').toPlainDateTime().add({ nanoseconds: before.offsetNanoseconds });
    const [from, to] = [before, at].map(({ offset }) => offset.replaceAll(':', ''));
    lines.push(`BEGIN:${kind}`, `DTSTART:${compact(onset.toString())}`);
    lines.push(`TZOFFSETFROM:${from}`, `TZOFFSETTO:${to}`, `END:${kind}`);
  }
  return [...lines, 'END:VTIMEZONE'];
}

function wallValue({ startAt, timeZone, allDay }: Timing): string {
  const start = inZone(startAt, timeZone);
  if (allDay) return `;VALUE=DATE:${compact(start.toPlainDate().toString())}`;
  return `;TZID=${timeZone}:${compact(start.toPlainDateTime().toString())}`;
}

function compact(iso: string): string {
  return iso.replace(/[-:]|\.\d+/g, '');
}
