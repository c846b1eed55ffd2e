import { Temporal } from 'temporal-polyfill';
import { ToolError } from '../tool-error.js';

export const FIRST_YEAR = 1900;
export const LAST_YEAR = 2199;

const ISO_8601 = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:[.,]\d+)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** A date, with as much of a time as was written. */
export interface WrittenTime {
  date: Temporal.PlainDate;
  time?: Temporal.PlainTime | undefined;
  offset?: string | undefined;
}

export function parseTime(text: string, field: string): WrittenTime {
  const [, date, time, offset] = ISO_8601.exec(text) ?? [];
  if (!date) {
    throw new ToolError(`${field} must be ISO 8601, such as 2027-01-15T15:00 or 2027-01-15, but is "${text}".`);
  }
  try {
    if (offset) Temporal.Instant.from(`${date}T${time}${offset}`);
    return { date: Temporal.PlainDate.from(date), time: time ? Temporal.PlainTime.from(time) : undefined, offset };
  } catch {
    throw new ToolError(`${field} is "${text}", and there is no such date or time.`);
  }
}

/** The zone's name as IANA spells it. */
export function parseZone(name: string): string {
  try {
    // Temporal would also take a bare offset, or find the zone in a timestamp.
    if (/^[a-z]/i.test(name)) return Temporal.Now.zonedDateTimeISO(name).timeZoneId;
  } catch {
    // Reported below.
  }
  throw new ToolError(`timeZone must be an IANA name such as Europe/Berlin, but is "${name}".`);
}

/** Of a wall time that happens twice, the earlier. One that the clocks skip becomes the time after the jump. */
export function nearestIn(zone: string, { date, time, offset }: WrittenTime): Temporal.ZonedDateTime {
  if (!offset) return date.toZonedDateTime({ timeZone: zone, ...(time && { plainTime: time }) });
  return Temporal.Instant.from(`${date.toString()}T${String(time)}${offset}`).toZonedDateTimeISO(zone);
}

/** Like `nearestIn`, but a time that the clocks skip is refused. */
export function exactlyIn(zone: string, written: WrittenTime, field: string): Temporal.ZonedDateTime {
  const moment = nearestIn(zone, written);
  const wanted = written.date.toPlainDateTime(written.time);
  if (written.offset || moment.toPlainDateTime().equals(wanted)) return moment;
  const [skipped, next] = [wanted, moment.toPlainDateTime()].map((time) => time.toString({ smallestUnit: 'minute' }));
  throw new ToolError(
    `${field} ${skipped} does not exist in ${zone}: the clocks skip it for daylight saving. ` +
      `Ask the user for another time, such as ${next}.`,
  );
}

export function inZone(instant: string, zone: string): Temporal.ZonedDateTime {
  return Temporal.Instant.from(instant).toZonedDateTimeISO(zone);
}

export function isoOf(moment: Temporal.ZonedDateTime): string {
  return new Date(moment.epochMilliseconds).toISOString();
}
