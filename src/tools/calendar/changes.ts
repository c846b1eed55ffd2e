import { newId } from '../../platform/index.js';
import { ToolError } from '../tool-error.js';
import type { ChangeKind } from './calendar-cards.js';
import type { CreateInput, DeleteInput, UpdateInput } from './calendar-inputs.js';
import type { Calendar } from './calendar.js';
import { editEntry, editOccurrence, newEntry, withException } from './edits.js';
import { type CalendarEvent, type Entry, type EventRef, formatRef, parseRef } from './event.js';
import { eventAt } from './occurrences.js';

export type ChangeRequest =
  | { kind: 'create'; input: CreateInput }
  | { kind: 'update'; input: UpdateInput }
  | { kind: 'delete'; input: DeleteInput };

/** What a call would do to one entry. Its preview and its execution are both made from this. */
export interface Change {
  kind: ChangeKind;
  ref: EventRef;
  before: Entry | null;
  after: Entry | null;
}

export async function planChange(request: ChangeRequest, calendar: Calendar, runZone: string): Promise<Change> {
  const { kind } = request;
  if (kind === 'create') {
    return { kind, ref: { entryId: newId(), date: null }, before: null, after: newEntry(request.input, runZone) };
  }

  const named = parseRef(request.input.id);
  const before = await calendar.find(named.entryId);
  const seen = existing(before, named);
  if (!before) throw noSuchEvent(named);
  if (request.input.scope === 'occurrence' && before.series && !named.date) {
    throw new ToolError('This id names the whole series. Get the id of the occurrence from list_calendar_events.');
  }
  const date = request.input.scope === 'series' ? null : named.date;
  const ref = { ...named, date };
  if (kind === 'delete') return { kind, ref, before, after: date ? withException(before, date, null) : null };

  const { id: _id, scope: _scope, ...fields } = request.input;
  if (Object.keys(fields).length === 0)
    throw new ToolError('Give at least one field to change. To clear one, send "" for it and leave the others out.');
  const after = date ? editOccurrence(before, date, seen, request.input) : editEntry(before, seen, request.input);
  return { kind, ref, before, after };
}

export function existing(entry: Entry | null | undefined, ref: EventRef): CalendarEvent {
  const event = entry && eventAt(entry, ref);
  if (!event) throw noSuchEvent(ref);
  return event;
}

function noSuchEvent(ref: EventRef): ToolError {
  return new ToolError(`There is no event with the id "${formatRef(ref)}". Find it with list_calendar_events.`);
}
