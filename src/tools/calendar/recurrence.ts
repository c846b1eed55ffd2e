import { RRuleTemporal } from 'rrule-temporal';
import { Temporal } from 'temporal-polyfill';
import { messageOf } from '../../platform/index.js';
import { ToolError } from '../tool-error.js';
import type { Series, Timing } from './event.js';
import { firstDay, onDate } from './timing.js';
import { inZone, LAST_YEAR, nearestIn, parseTime } from './wall-time.js';

const compare = (a: Temporal.PlainDate, b: Temporal.PlainDate) => Temporal.PlainDate.compare(a, b);
const HORIZON = Temporal.PlainDate.from(`${LAST_YEAR}-12-31`);
const FIRST_WITHIN_YEARS = 8;
const DAY_OF_MONTH = '[+-]?(?:[1-9]|[12]\\d|3[01])';
const WEEKDAY = '(?:MO|TU|WE|TH|FR|SA|SU)';
const listOf = (item: string) => new RegExp(`^${item}(?:,${item})*$`);

/** The parts of an RRULE that give at most one occurrence a day, each with what it may hold. */
const PARTS = new Map<string, [RegExp, string]>([
  ['FREQ', [/^(?:DAILY|WEEKLY|MONTHLY|YEARLY)$/, 'DAILY, WEEKLY, MONTHLY or YEARLY']],
  ['INTERVAL', [/^[1-9]\d{0,2}$/, 'from 1 to 999']],
  ['COUNT', [/^(?:[1-9]\d{0,2}|1000)$/, 'from 1 to 1000']],
  ['UNTIL', [/^\d{8}(?:T\d{6}Z?)?$/, 'like 20271231 or 20271231T235959Z']],
  ['BYDAY', [listOf(`(?:[+-]?[1-5]?\\d)?${WEEKDAY}`), 'weekdays such as MO,WE or -1FR']],
  ['BYMONTHDAY', [listOf(DAY_OF_MONTH), 'days from 1 to 31 or -31 to -1']],
  ['BYMONTH', [listOf('(?:[1-9]|1[0-2])'), 'months from 1 to 12']],
  ['BYSETPOS', [listOf(DAY_OF_MONTH), 'positions from 1 to 31 or -31 to -1']],
  ['WKST', [new RegExp(`^${WEEKDAY}$`), 'a weekday such as MO']],
]);

/** Checks a rule, and moves the start forward to the first day that the rule gives. */
export function planSeries(text: string, wanted: Timing): { timing: Timing; series: Series } {
  const parts = parseRule(text);
  const rule = [...parts].map((part) => part.join('=')).join(';');
  const until = parts.get('UNTIL');
  const count = Number(parts.get('COUNT') ?? 0);
  const limit = until ? lastDateUntil(until, wanted) : null;

  const start = firstDay(wanted);
  // Bounded, since a rule such as "every 30 February" would be searched for to the horizon.
  const [first] = datesOf({ rule, lastDate: limit }, start, start, start.add({ years: FIRST_WITHIN_YEARS }));
  if (!first) {
    throw new ToolError(`The recurrence ${rule} has no occurrence within ${FIRST_WITHIN_YEARS} years from start.`);
  }
  const lastDate = count ? countedDate(rule, first, count) : limit;
  return { timing: onDate(wanted, first), series: { rule, lastDate, exceptions: {} } };
}

/** The days from `from` to `to` that a series begun on `first` falls on. Worked out a year at a time, on demand. */
export function* datesOf(
  { rule, lastDate }: Pick<Series, 'rule' | 'lastDate'>,
  first: Temporal.PlainDate,
  from: Temporal.PlainDate,
  to: Temporal.PlainDate,
): Generator<Temporal.PlainDate> {
  const earlier = (a: Temporal.PlainDate, b: Temporal.PlainDate) => (compare(a, b) < 0 ? a : b);
  const last = earlier(earlier(to, HORIZON), lastDate ? Temporal.PlainDate.from(lastDate) : to);
  let day = compare(from, first) > 0 ? from : first;
  if (compare(day, last) > 0) return;
  // Days are counted in UTC, which has no daylight saving; the time of day is put on afterwards.
  const pattern = patternOf(rule, first);
  for (; compare(day, last) <= 0; day = day.add({ days: 366 })) {
    const found = pattern.between(midnight(day), midnight(earlier(day.add({ days: 365 }), last)), true);
    for (const { year, month, day: dayOfMonth } of found) yield new Temporal.PlainDate(year, month, dayOfMonth);
  }
}

export function withoutEnd(rule: string): string {
  return rule.replace(/;(?:COUNT|UNTIL)=[^;]*/, '');
}

function parseRule(text: string): Map<string, string> {
  const written = text.toUpperCase().replace(/^RRULE:|\s/g, '');
  // FREQ comes first, as older calendar programs require.
  const parts = new Map([['FREQ', '']]);
  for (const part of written.split(';').filter(Boolean)) {
    const [name = '', ...value] = part.split('=');
    if (parts.get(name)) throw new ToolError(`recurrence has ${name} twice.`);
    parts.set(name, value.join('='));
  }
  for (const [name, value] of parts) {
    const [pattern, expected] = PARTS.get(name) ?? [];
    if (!pattern) throw new ToolError(`recurrence cannot have ${name}, only ${[...PARTS.keys()].join(', ')}.`);
    if (!pattern.test(value)) throw new ToolError(`recurrence has ${name}=${value}, but ${name} must be ${expected}.`);
  }
  if (parts.has('COUNT') && parts.has('UNTIL')) throw new ToolError('recurrence may have COUNT or UNTIL, not both.');
  if (parts.get('FREQ') === 'DAILY' && parts.has('BYMONTHDAY')) {
    throw new ToolError('recurrence needs FREQ=MONTHLY or YEARLY for BYMONTHDAY.');
  }
  return parts;
}

function countedDate(rule: string, first: Temporal.PlainDate, count: number): string {
  let seen = 0;
  for (const date of datesOf({ rule, lastDate: null }, first, first, HORIZON)) {
    if (++seen === count) return date.toString();
  }
  throw new ToolError(`The recurrence ${rule} would go on past the year ${LAST_YEAR}. Lower its COUNT.`);
}

function lastDateUntil(until: string, timing: Timing): string {
  const iso = until.replace(/^(\d{4})(\d\d)(\d\d)/, '$1-$2-$3').replace(/T(\d\d)(\d\d)(\d\d)/, 'T$1:$2:$3');
  const written = parseTime(iso, 'UNTIL');
  if (!written.time || timing.allDay) return written.date.toString();
  const end = nearestIn(timing.timeZone, written);
  const startsLater = Temporal.PlainTime.compare(inZone(timing.startAt, timing.timeZone), end) > 0;
  return String(end.toPlainDate().subtract({ days: startsLater ? 1 : 0 }));
}

function patternOf(rule: string, first: Temporal.PlainDate): RRuleTemporal {
  try {
    const dtstart = first.toZonedDateTime('UTC');
    return new RRuleTemporal({ rruleString: withoutEnd(rule), dtstart, tzid: 'UTC', strict: true });
  } catch (error) {
    throw new ToolError(`The recurrence ${rule} is not valid: ${messageOf(error)}`);
  }
}

function midnight(date: Temporal.PlainDate): Date {
  return new Date(Date.UTC(date.year, date.month - 1, date.day));
}
