import { Temporal } from 'temporal-polyfill';
import { findTime } from './find-time.js';

/** The first and the last day. */
export interface Days {
  from: string;
  to: string;
}

const PERIOD = /\b(this|next|last|the) (weekend|week|month|year)\b/i;
const STEPS: Record<string, number> = { this: 0, the: 0, next: 1, last: -1 };
const WEEKDAY = /\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b/i;
const STRETCH = /\b(?:weekend|week|fortnight|month|quarter|year|days)s?\b/i;

/** Whether it speaks of several days, of which a date parser would pick one. "In two weeks" is one day. */
export function isVague(text: string): boolean {
  const rest = text.replace(/\bin (?:an?|\d+|two|three|four) (?:day|week|month|year)s?\b/i, '');
  return STRETCH.test(rest) && !WEEKDAY.test(rest);
}

/** The days that a text names, if any, and the text without them. Undefined if it is not clear which are meant. */
export function findDays(text: string, now: string): { days?: Days; rest: string } | undefined {
  const period = WEEKDAY.test(text) ? null : PERIOD.exec(text);
  if (period) {
    const rest = text.replace(PERIOD, ' ');
    const days = daysOf(
      Temporal.PlainDate.from(now.slice(0, 10)),
      period[2]!.toLowerCase(),
      STEPS[period[1]!.toLowerCase()]!,
    );
    return isVague(rest) || findTime(rest, now) || /\b(?:after|before|until|since)\b/i.test(rest)
      ? undefined
      : { days, rest };
  }
  if (isVague(text)) return undefined;
  const time = findTime(text, now);
  if (!time) return { rest: text };
  const { start, end = start, rest } = time;
  if (start.namesDate) return { days: { from: start.date, to: end.date }, rest };
  return start.time ? { rest } : undefined;
}

/** A week begins on Monday. */
function daysOf(today: Temporal.PlainDate, unit: string, step: number): Days {
  const isWeek = unit.startsWith('week');
  const length = isWeek ? 'weeks' : unit === 'month' ? 'months' : 'years';
  const daysIn = isWeek ? today.dayOfWeek : unit === 'month' ? today.day : today.dayOfYear;
  const first = today.subtract({ days: daysIn - 1 }).add({ [length]: step });
  const last = first.add({ [length]: 1 }).subtract({ days: 1 });
  return { from: String(unit === 'weekend' ? last.subtract({ days: 1 }) : first), to: String(last) };
}
