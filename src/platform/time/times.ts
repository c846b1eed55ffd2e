import { z } from 'zod';

/** ISO 8601 with an offset, and with or without seconds. Every transport takes the same. */
export const instant = z
  .union(
    [z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })],
    'must be ISO 8601 with an offset, such as 2027-01-15T15:00:00+09:00',
  )
  .transform((text) => new Date(text));

/** The zone's name as it is stored. Throws if there is no such zone. */
export function resolveZone(name: string): string {
  // Newer versions of Node take an offset for a zone, and older ones do not.
  if (!/^[a-z]/i.test(name)) throw new RangeError(name);
  const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
  // Intl mends the case, but also turns a current name such as Asia/Kolkata into an old one.
  return timeZone.toLowerCase() === name.toLowerCase() || !/^[A-Z]\w+\/[A-Z][a-z]/.test(name) ? timeZone : name;
}
