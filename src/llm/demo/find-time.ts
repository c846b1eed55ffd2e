import type { ParsedComponents } from 'chrono-node';
import { casual } from 'chrono-node/en';

/** The parts that the user named: `YYYY-MM-DD`, and `HH:MM` with an offset if they named a zone. */
export interface Moment {
  date: string;
  namesDate: boolean;
  time?: string;
}

export interface FoundTime {
  start: Moment;
  end?: Moment;
  /** The text without it. */
  rest: string;
}

const HOURS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten', 'eleven', 'twelve'];
const HOUR_IN_WORDS = new RegExp(`\\bat (${HOURS.join('|')})\\b`, 'gi');

export function findTime(sentence: string, now: string): FoundTime | undefined {
  const text = sentence.replace(HOUR_IN_WORDS, (_, word: string) => `at ${HOURS.indexOf(word.toLowerCase()) + 1}`);
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)$/.exec(now) ?? [];
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));

  const all = casual.parse(text, { instant: new Date(now), timezone: offset }, { forwardDate: true });
  // "Lunch for 2 hours" and "morning run tomorrow at 7" hold more than one time; the most exact is the one meant.
  const times = all.filter((found) => !/^for\b/i.test(found.text));
  const found = times.find(({ start }) => start.isCertain('hour')) ?? times[0];
  if (!found) return undefined;
  return {
    start: momentOf(found.start, offset),
    end: found.end ? momentOf(found.end, offset) : undefined,
    rest: `${text.slice(0, found.index)} ${text.slice(found.index + found.text.length)}`,
  };
}

export function isoOf({ date, time }: Moment): string {
  return time ? `${date}T${time}` : date;
}

function momentOf(parts: ParsedComponents, usersOffset: number): Moment {
  const namesTime = parts.isCertain('hour') || [...parts.tags()].some((tag) => /morning|noon|evening|night/.test(tag));
  return {
    date: `${parts.get('year')}-${padded(parts.get('month')!)}-${padded(parts.get('day')!)}`,
    namesDate: parts.isCertain('day') || parts.isCertain('weekday'),
    time: namesTime
      ? `${padded(hourOf(parts))}:${padded(parts.get('minute')!)}${zoneOf(parts, usersOffset)}`
      : undefined,
  };
}

/** Nobody who says "at four" means the small hours. */
function hourOf(parts: ParsedComponents): number {
  const hour = parts.get('hour')!;
  const unsaid = parts.isCertain('hour') && !parts.isCertain('meridiem') && !parts.isCertain('timezoneOffset');
  return unsaid && hour >= 1 && hour <= 6 ? hour + 12 : hour;
}

function zoneOf(parts: ParsedComponents, usersOffset: number): string {
  const offset = parts.isCertain('timezoneOffset') ? parts.get('timezoneOffset')! : usersOffset;
  if (offset === usersOffset) return '';
  return `${offset < 0 ? '-' : '+'}${padded(Math.floor(Math.abs(offset) / 60))}:${padded(Math.abs(offset) % 60)}`;
}

function padded(value: number): string {
  return String(value).padStart(2, '0');
}
