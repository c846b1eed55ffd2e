import { LRUCache } from '../../platform/index.js';

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

// Making a format is slow, and a context has one time for every turn.
const formats = new LRUCache<string, Intl.DateTimeFormat>({ max: 1000 });

/** The instant as the user's clock showed it, for example 2027-01-15T15:00:00+09:00 on a Friday. */
export function localTime(instant: Date, timeZone: string): { now: string; weekday: string } {
  let format = formats.get(timeZone);
  if (!format)
    formats.set(timeZone, (format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })));
  const [offset = '+00:00', sign = '+', hours = 0, minutes = 0] =
    /([+-])(\d\d):(\d\d)/.exec(format.format(instant)) ?? [];
  const wall = new Date(instant.getTime() + Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000);
  return { now: wall.toISOString().slice(0, 19) + offset, weekday: WEEKDAYS[wall.getUTCDay()] ?? '' };
}
