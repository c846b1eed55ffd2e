import { Temporal } from 'temporal-polyfill';
import { ToolError } from '../tool-error.js';
import type { CreateInput, UpdateInput } from './calendar-inputs.js';
import type { CalendarEvent, Details, Entry, Series, Timing } from './event.js';
import { fallsOn } from './occurrences.js';
import { planSeries } from './recurrence.js';
import { changesTiming, firstDay, onDate, resolveTiming } from './timing.js';

export function newEntry(input: CreateInput, runZone: string): Entry {
  const wanted = resolveTiming(input, runZone);
  const { timing, series } = input.recurrence ? planSeries(input.recurrence, wanted) : { timing: wanted, series: null };
  return { title: input.title, location: null, description: null, ...textsOf(input), ...timing, series };
}

/** `seen` is what the input's times refer to: the entry itself, or the occurrence through which it was named. */
export function editEntry(entry: Entry, seen: CalendarEvent, input: UpdateInput): Entry {
  const edited = { ...entry, ...textsOf(input) };
  if (!changesTiming(input) && input.recurrence === undefined) return edited;

  const moved = changesTiming(input) ? resolveTiming(input, seen.timeZone, seen) : undefined;
  const rule = input.recurrence ?? entry.series?.rule;
  if (!rule) return { ...edited, ...(moved ?? timingOf(seen)), series: null };

  const days = moved ? firstDay(seen).until(firstDay(moved)).days : 0;
  const wanted = onDate(moved ?? entry, firstDay(entry).add({ days }));
  const { timing, series } = planSeries(rule, wanted);
  if (!input.recurrence && timing.startAt !== wanted.startAt) {
    throw new ToolError(`The new start does not fit the recurrence ${rule}. Give a new recurrence with it.`);
  }
  const next = { ...edited, ...timing, series };
  const exceptions = Object.entries(entry.series?.exceptions ?? {})
    .map(([date, exception]) => [Temporal.PlainDate.from(date).add({ days }).toString(), exception] as const)
    .filter(([date]) => fallsOn(next, date));
  return { ...next, series: { ...series, exceptions: Object.fromEntries(exceptions) } };
}

export function editOccurrence(entry: Entry, date: string, seen: CalendarEvent, input: UpdateInput): Entry {
  if (input.recurrence !== undefined && input.recurrence !== seen.recurrence) {
    throw new ToolError('recurrence belongs to the whole series. To change it, set scope to "series".');
  }
  const timing = changesTiming(input) ? resolveTiming(input, seen.timeZone, seen) : {};
  return withException(entry, date, { ...entry.series?.exceptions[date], ...textsOf(input), ...timing });
}

export function withException(entry: Entry, date: string, exception: Series['exceptions'][string]): Entry {
  const { series } = entry;
  return { ...entry, series: series && { ...series, exceptions: { ...series.exceptions, [date]: exception } } };
}

/** An empty string clears a field. */
function textsOf({ title, location, description }: Partial<CreateInput> | UpdateInput): Partial<Details> {
  return {
    ...(title !== undefined && { title }),
    ...(location !== undefined && { location: location || null }),
    ...(description !== undefined && { description: description || null }),
  };
}

function timingOf({ startAt, endAt, timeZone, allDay }: Timing): Timing {
  return { startAt, endAt, timeZone, allDay };
}
