import { Injectable } from '@nestjs/common';
import type { Caller, Owner } from '../../auth/index.js';
import { badInput, beginningOf, Database, notFound, TercetError } from '../../platform/index.js';
import { CalendarEventEntity } from './calendar-event.entity.js';
import { type CalendarEvent, parseRef } from './event.js';

const MOST_OCCURRENCES = 5000;

/** Reads a calendar for its owner. The date libraries are loaded by the first request. */
@Injectable()
export class CalendarService {
  constructor(private readonly database: Database) {}

  async events(caller: Caller, from: Date, to: Date): Promise<CalendarEvent[]> {
    if (to < from) throw badInput('to must not be before from.');
    const events = await (await this.calendarOf(caller)).occurrences({ from, to }, MOST_OCCURRENCES + 1);
    if (events.length <= MOST_OCCURRENCES) return events;
    throw new TercetError('TOO_LARGE', `The range holds more than ${MOST_OCCURRENCES} events. Ask for a shorter one.`);
  }

  async ics(caller: Caller, id: string): Promise<string> {
    const { toIcs } = await import('./ics.js');
    const ref = parseRef(id);
    const entry = await (await this.calendarOf(caller)).find(ref.entryId);
    const file = entry && toIcs(entry, ref, new Date());
    if (!file) throw notFound('calendar event', beginningOf(id, 60));
    return file;
  }

  /** For good, with what was kept for undo. Returns how many rows went. */
  async eraseAllOf(owner: Owner): Promise<number> {
    return (await this.database.manager.delete(CalendarEventEntity, owner)).affected ?? 0;
  }

  private async calendarOf(caller: Caller) {
    const { Calendar } = await import('./calendar.js');
    return new Calendar(this.database.manager, caller);
  }
}
