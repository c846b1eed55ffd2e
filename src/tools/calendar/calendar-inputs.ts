import { z } from 'zod';
import { beforeRepair } from '../input/before-repair.js';

const text = (maxChars: number) => z.string().trim().max(maxChars);

const id = text(100).describe('The id of an event, from list_calendar_events or from an earlier result.');
const scope = z
  .enum(['occurrence', 'series'])
  .describe('For the id of one occurrence of a repeating event: only that one (the default), or all of them.');
const title = text(300).min(1);
const start = text(60).describe(
  'ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day.',
);
const end = text(60).describe('Like start. For an all-day event, its last day.');
const timeZone = text(100).describe('An IANA name such as Europe/Berlin. Only if the user names a zone or a place.');
const recurrence = text(300).describe('An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10.');

const eventFields = z.strictObject({
  title,
  start,
  end: end.optional(),
  timeZone: timeZone.optional(),
  allDay: z.boolean().optional(),
  location: text(300).optional(),
  description: text(4000).optional(),
  recurrence: recurrence.optional(),
});

const updateFields = z.strictObject({ id, scope: scope.optional(), ...eventFields.partial().shape });

const deleteFields = z.strictObject({ id, scope: scope.optional() });

const listFields = z.strictObject({
  from: text(60).optional().describe('An ISO 8601 date or wall time. By default the start of today.'),
  to: text(60).optional().describe('An ISO 8601 wall time, or the last day to include. By default 30 days after from.'),
  timeZone: timeZone.optional(),
  query: text(300).optional().describe('Only events with this text in their title, location or description.'),
});

export const createInput = withoutUnusedBlanks(eventFields);
export const updateInput = withoutUnusedBlanks(updateFields, ['location', 'description', 'recurrence']);
export const deleteInput = withoutUnusedBlanks(deleteFields);
export const listInput = withoutUnusedBlanks(listFields);

/**
 * Some models write "" in each field that they have no use for. So a blank clears a field only if the call has no blank in a
 * field that cannot be cleared. Otherwise every blank that may be left out is. Others write "" for unused text and null for
 * the rest, so a null there counts as a blank, unless a null in a field that can be cleared shows that "" is a choice.
 */
function withoutUnusedBlanks<Fields extends z.ZodObject>(fields: Fields, clearable: string[] = []) {
  const isOptional = (name: string) => fields.shape[name] instanceof z.ZodOptional;
  return beforeRepair((args) => {
    const entries = Object.entries(args);
    const blank = entries.filter(([, value]) => typeof value === 'string' && !value.trim()).map(([name]) => name);
    const nulls = entries.filter(([, value]) => value === null).map(([name]) => name);
    const unused = nulls.some((name) => clearable.includes(name)) ? blank : [...blank, ...nulls];
    if (unused.every((name) => clearable.includes(name))) return args;
    return Object.fromEntries(entries.filter(([name]) => !(blank.includes(name) && isOptional(name))));
  }, fields);
}

export type CreateInput = z.output<typeof createInput>;
export type UpdateInput = z.output<typeof updateInput>;
export type DeleteInput = z.output<typeof deleteInput>;
export type ListInput = z.output<typeof listInput>;
