import { Temporal } from 'temporal-polyfill';
import { type CalendarEvent, type Details, type Entry, type EventRef, formatRef } from './event.js';
import { datesOf } from './recurrence.js';
import { firstDay, lengthOf, onDate } from './timing.js';

const DAY_MS = 86_400_000;

export interface Range {
  from: Date;
  to: Date;
}

/** The entry as a whole, or one occurrence; undefined if the series has none on that date. */
export function eventAt(entry: Entry, ref: EventRef): CalendarEvent | undefined {
  if (!ref.date) return eventOf(entry, ref, entry);
  const exception = entry.series?.exceptions[ref.date];
  if (exception === null || !fallsOn(entry, ref.date)) return undefined;
  return eventOf(entry, ref, { ...entry, ...onDate(entry, Temporal.PlainDate.from(ref.date)), ...exception });
}

export function fallsOn(entry: Entry, date: string): boolean {
  if (!entry.series || !new Date(date).toJSON()?.startsWith(date)) return false;
  const day = Temporal.PlainDate.from(date);
  return !datesOf(entry.series, firstDay(entry), day, day).next().done;
}

/** What overlaps the range and is `wanted`: the changed occurrences, then the regular ones in order. */
export function occurrencesOf(
  entryId: string,
  entry: Entry,
  range: Range,
  { limit, wanted = () => true }: { limit: number; wanted?: ((details: Details) => boolean) | undefined },
): CalendarEvent[] {
  const fits = (event: CalendarEvent | undefined): event is CalendarEvent =>
    event !== undefined && overlaps(event, range) && wanted(event);
  const { series } = entry;
  if (!series) return [eventAt(entry, { entryId, date: null })].filter(fits);

  const changed = Object.keys(series.exceptions).map((date) => eventAt(entry, { entryId, date }));
  const regular: CalendarEvent[] = [];
  // A day's margin at each end covers the difference between UTC and any zone.
  const from = dayOf(range.from.getTime() - lengthOf(entry) - DAY_MS);
  const to = dayOf(range.to.getTime() + DAY_MS);
  for (const day of wanted(entry) ? datesOf(series, firstDay(entry), from, to) : []) {
    const date = day.toString();
    if (date in series.exceptions) continue;
    const event = eventOf(entry, { entryId, date }, { ...entry, ...onDate(entry, day) });
    if (overlaps(event, range) && regular.push(event) >= limit) break;
  }
  return [...changed.filter(fits), ...regular];
}

export function overlaps({ startAt, endAt }: Details, { from, to }: Range): boolean {
  return new Date(startAt) < to && new Date(endAt) > from;
}

export function byStart(a: CalendarEvent, b: CalendarEvent): number {
  return Date.parse(a.startAt) - Date.parse(b.startAt) || a.id.localeCompare(b.id);
}

function eventOf({ series }: Entry, ref: EventRef, details: Details): CalendarEvent {
  const { title, startAt, endAt, timeZone, allDay, location, description } = details;
  const [seriesId, recurrence] = series ? [ref.entryId, series.rule] : [null, null];
  return { id: formatRef(ref), seriesId, title, startAt, endAt, timeZone, allDay, location, description, recurrence };
}

function dayOf(epochMs: number): Temporal.PlainDate {
  return Temporal.PlainDate.from(new Date(epochMs).toISOString().slice(0, 10));
}
