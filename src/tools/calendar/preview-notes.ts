import type { Calendar } from './calendar.js';
import type { Change } from './changes.js';
import { eventText } from './event-text.js';
import { type CalendarEvent, type Entry, formatRef } from './event.js';
import { occurrencesOf, overlaps, type Range } from './occurrences.js';

const SERIES_LOOKAHEAD_MS = 90 * 86_400_000;
const CANDIDATES = 500;
const NAMED_OVERLAPS = 5;

/** What the user should know before approving, beyond the change itself. */
export async function previewNotes(change: Change, event: CalendarEvent, calendar: Calendar, locale: string) {
  if (change.kind === 'delete') return [];
  const clashes = await overlapping(change, event, calendar);
  const notes = clashes.slice(0, NAMED_OVERLAPS).map((other) => `Overlaps: ${eventText(other, locale)}`);
  if (clashes.length > NAMED_OVERLAPS) notes.push(`Overlaps ${clashes.length - NAMED_OVERLAPS} more.`);
  const dropped = exceptionCount(change.before) - exceptionCount(change.after);
  if (dropped > 0) notes.push(`Changes to single occurrences that no longer apply: ${dropped}.`);
  return notes;
}

async function overlapping({ ref, after }: Change, event: CalendarEvent, calendar: Calendar) {
  const range = rangeOf(event);
  let own = [event];
  if (after?.series && !ref.date) {
    range.to = new Date(range.to.getTime() + SERIES_LOOKAHEAD_MS);
    own = occurrencesOf(ref.entryId, after, range, { limit: CANDIDATES });
  }
  const ownRanges = own.map(rangeOf);
  return (await calendar.occurrences(range, CANDIDATES))
    .filter(({ id, seriesId }) => ![id, seriesId].includes(formatRef(ref)))
    .filter((other) => ownRanges.some((taken) => overlaps(other, taken)));
}

function rangeOf({ startAt, endAt }: CalendarEvent): Range {
  return { from: new Date(startAt), to: new Date(endAt) };
}

function exceptionCount(entry: Entry | null): number {
  return Object.keys(entry?.series?.exceptions ?? {}).length;
}
