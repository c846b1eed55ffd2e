import { Cron } from 'croner';
import { Temporal } from 'temporal-polyfill';
import { badInput, messageOf, quoted } from '../platform/index.js';

// The cron library is given the wall clock alone, as if it were UTC. Each time that it finds is then placed in the zone, so
// the result does not depend on where in a change of the clocks the search began.

const HOUR_MS = 3_600_000;
/** More than any zone's clocks have moved for daylight saving. */
const SHIFT_MS = 3 * HOUR_MS;
const CRON_CHARS = 200;
/** Enough to meet each gap within a day, and the one to the next day. */
const TIMES_CHECKED = 100;

/**
 * The first due time after `after`, or null if there is none. A time that the clocks skip comes just after the jump. One that
 * they repeat comes once, unless the cron runs in every hour.
 */
export function nextTime(cron: string, timeZone: string, after: Date): Date | null {
  const pattern = parse(cron);
  const everyHour = ['*', '*/1', '0-23', '@hourly'].includes(cron.split(' ').at(-4) ?? cron);
  const offsets = [-SHIFT_MS, SHIFT_MS].map((shift) => offsetAt(+after + shift, timeZone));
  const [least, most] = [Math.min(...offsets), Math.max(...offsets)];

  let best = Infinity;
  let wall = pattern.nextRun(new Date(+after + least));
  // Away from a change of the clocks the first is the one. Near it, a later wall time can be the earlier moment.
  for (; wall && +wall - most < best; wall = pattern.nextRun(wall)) {
    const moments = [place(wall, timeZone, 'compatible'), ...(everyHour ? [place(wall, timeZone, 'later')] : [])];
    best = Math.min(best, ...moments.filter((moment) => moment > +after));
    if (least === most && best < Infinity) break;
  }
  return best < Infinity ? new Date(best) : null;
}

/** Returns it as it is stored. */
export function checkCron(written: string, leastGapMs: number): string {
  const cron = written.trim().replace(/\s+/g, ' ');
  const wrong = (why: string) => badInput(`cron ${quoted(cron)} cannot be used: ${why}`);
  if (cron.length > CRON_CHARS || !/^(?:@[a-z]+|[\w*/,#?+-]+(?: [\w*/,#?+-]+){4,5})$/.test(cron)) {
    throw wrong('it needs five fields, for minute, hour, day, month and weekday, such as "0 9 * * MON".');
  }
  let times: Date[];
  try {
    times = firstTimes(parse(cron));
  } catch (error) {
    throw wrong(messageOf(error).replace(/^CronPattern: /, ''));
  }
  if (times.length === 0) throw wrong('no day ever matches it.');
  if (times.some((time, at) => at > 0 && +time - +times[at - 1]! < leastGapMs)) {
    throw wrong(`its times must be at least ${leastGapMs} ms apart (limits.scheduleIntervalMs).`);
  }
  return cron;
}

/** A time with no offset, and no zone of its own in brackets, is on the clock of `timeZone`. */
export function parseTime(text: string, timeZone: string): Date {
  try {
    const hasOffset = /^[^T ]*[T ]\d[^[]*[Z+-]/i.test(text);
    const moment = hasOffset
      ? Temporal.Instant.from(text)
      : Temporal.PlainDateTime.from(text).toZonedDateTime(text.includes('[') ? text : timeZone);
    return new Date(moment.epochMilliseconds);
  } catch {
    throw badInput(`at must be a date and time such as 2027-01-15T09:00, but is ${quoted(text)}.`);
  }
}

function parse(cron: string): Cron {
  return new Cron(cron, { utcOffset: 0 });
}

/** It stops a year after the first, since a search for rare days is slow. */
function firstTimes(pattern: Cron): Date[] {
  const times: Date[] = [];
  for (let time = pattern.nextRun(); time && times.length < TIMES_CHECKED; time = pattern.nextRun(time)) {
    times.push(time);
    if (+time - +times[0]! > 366 * 24 * HOUR_MS) break;
  }
  return times;
}

function offsetAt(ms: number, timeZone: string): number {
  return Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6;
}

function place(wall: Date, timeZone: string, disambiguation: 'compatible' | 'later'): number {
  const clock = Temporal.PlainDateTime.from(wall.toISOString().slice(0, -1));
  return clock.toZonedDateTime(timeZone, { disambiguation }).epochMilliseconds;
}
