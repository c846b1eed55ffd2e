import { Temporal } from 'temporal-polyfill';
import { ToolError } from '../tool-error.js';
import type { UpdateInput } from './calendar-inputs.js';
import type { Timing } from './event.js';
import { exactlyIn, FIRST_YEAR, inZone, isoOf, LAST_YEAR, nearestIn, parseTime, parseZone } from './wall-time.js';
import type { WrittenTime } from './wall-time.js';

type TimingInput = Pick<UpdateInput, 'start' | 'end' | 'timeZone' | 'allDay'>;

const HOUR_MS = 3_600_000;

export function changesTiming({ start, end, timeZone, allDay }: TimingInput): boolean {
  return Boolean(start || end || timeZone) || allDay !== undefined;
}

/** The timing that the input asks for. What it leaves out is kept from `current`: the time of day, and the length. */
export function resolveTiming(input: TimingInput, defaultZone: string, current?: Timing): Timing {
  const zone = parseZone(input.timeZone || defaultZone);
  const was = current && wallStart(current, zone);
  const start = input.start || !was ? parseTime(input.start ?? '', 'start') : was;
  const end = input.end ? parseTime(input.end, 'end') : undefined;
  const time = start.time ?? was?.time;
  const allDay = input.allDay ?? !time;
  const kept = current?.allDay === allDay ? current : undefined;

  if (allDay) {
    const endDate = end ? dayAfter(end, start.date) : start.date.add({ days: kept ? daysOf(kept) : 1 });
    return checked(endsOfDays(start.date, endDate, zone), zone, true);
  }
  if (!time) throw new ToolError('start needs a time of day, such as 2027-01-15T15:00, unless allDay is true.');
  if (end && !end.time) throw new ToolError('end needs a time of day, as start has one.');
  const from = exactlyIn(zone, { ...start, time }, 'start');
  const to = end ? exactlyIn(zone, end, 'end') : from.add({ milliseconds: kept ? lengthOf(kept) : HOUR_MS });
  return checked([from, to], zone, false);
}

/** The same time of day and length on another day. */
export function onDate(timing: Timing, date: Temporal.PlainDate): Timing {
  const { timeZone, allDay } = timing;
  const start = inZone(timing.startAt, timeZone);
  if (start.toPlainDate().equals(date)) return { startAt: timing.startAt, endAt: timing.endAt, timeZone, allDay };
  if (allDay) return timingOf(endsOfDays(date, date.add({ days: daysOf(timing) }), timeZone), timeZone, true);
  const from = nearestIn(timeZone, { date, time: start.toPlainTime() });
  return timingOf([from, from.add({ milliseconds: lengthOf(timing) })], timeZone, false);
}

export function firstDay({ startAt, timeZone }: Timing): Temporal.PlainDate {
  return inZone(startAt, timeZone).toPlainDate();
}

export function lastDay({ endAt, timeZone }: Timing): Temporal.PlainDate {
  return inZone(endAt, timeZone).subtract({ seconds: 1 }).toPlainDate();
}

export function lengthOf({ startAt, endAt }: Timing): number {
  return Date.parse(endAt) - Date.parse(startAt);
}

function daysOf(timing: Timing): number {
  return firstDay(timing).until(lastDay(timing)).days + 1;
}

function wallStart(timing: Timing, newZone: string): WrittenTime {
  const start = inZone(timing.startAt, timing.timeZone);
  if (timing.allDay) return { date: start.toPlainDate() };
  // The offset tells the two readings of a repeated hour apart.
  const offset = newZone === timing.timeZone ? start.offset : undefined;
  return { date: start.toPlainDate(), time: start.toPlainTime(), offset };
}

/** A date is the last day of the event, but a later midnight is where it stops. */
function dayAfter(end: WrittenTime, first: Temporal.PlainDate): Temporal.PlainDate {
  return end.time?.equals('00:00') && !end.date.equals(first) ? end.date : end.date.add({ days: 1 });
}

type Ends = [Temporal.ZonedDateTime, Temporal.ZonedDateTime];

function endsOfDays(first: Temporal.PlainDate, after: Temporal.PlainDate, zone: string): Ends {
  return [first.toZonedDateTime(zone), after.toZonedDateTime(zone)];
}

function checked([from, to]: Ends, zone: string, allDay: boolean): Timing {
  if (Temporal.ZonedDateTime.compare(from, to) >= 0) throw new ToolError('end must be after start.');
  if (from.year < FIRST_YEAR || to.year > LAST_YEAR) {
    throw new ToolError(`start and end must be within the years ${FIRST_YEAR} to ${LAST_YEAR}.`);
  }
  return timingOf([from, to], zone, allDay);
}

function timingOf([from, to]: Ends, timeZone: string, allDay: boolean): Timing {
  return { startAt: isoOf(from), endAt: isoOf(to), timeZone, allDay };
}
