import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { type EntityManager, IsNull, LessThan, MoreThan, Not } from 'typeorm';
import { type Caller, type Owner, ownerOf } from '../../auth/index.js';
import { isId, storableJson, TercetError } from '../../platform/index.js';
import { CalendarEventEntity, type Revision } from './calendar-event.entity.js';
import type { CalendarEvent, Details, Entry } from './event.js';
import { byStart, occurrencesOf, type Range } from './occurrences.js';

const UNDO_DEPTH = 20;

// A long series can take half a second to work out. One for each turn of the event loop lets heartbeats through.
const expansions = pLimit(1);

/** One user's calendar, on the pool or in a transaction. */
export class Calendar {
  private readonly owner: Owner;

  constructor(
    private readonly db: EntityManager,
    caller: Caller,
  ) {
    this.owner = ownerOf(caller);
  }

  /** The earliest `limit` occurrences in the range. */
  async occurrences(asked: Range, limit: number, wanted?: (details: Details) => boolean): Promise<CalendarEvent[]> {
    const range = { from: withFourDigitYear(asked.from), to: withFourDigitYear(asked.to) };
    const present = { ...this.owner, deletedAt: IsNull() };
    const rows = await this.db.findBy(CalendarEventEntity, [
      { ...present, startAt: LessThan(range.to.toISOString()), endAt: MoreThan(range.from.toISOString()) },
      { ...present, series: Not(IsNull()) },
    ]);
    let found: CalendarEvent[] = [];
    for (const row of rows) {
      // Once there are enough, only an earlier one matters, so that many endless series cost little more than one.
      const latest = found[limit - 1];
      const to = latest ? new Date(Math.max(Date.parse(latest.startAt), range.from.getTime()) + 1) : range.to;
      const expand = () => occurrencesOf(row.id, entryOf(row), { from: range.from, to }, { limit, wanted });
      const more = row.series ? await expansions(() => nextTurn().then(expand)) : expand();
      found.push(...more);
      if (more.length > 0 && found.length >= limit) found = found.sort(byStart).slice(0, limit);
    }
    return found.sort(byStart);
  }

  async find(entryId: string): Promise<Entry | undefined> {
    const row = await this.row(entryId);
    return row && !row.deletedAt ? entryOf(row) : undefined;
  }

  async add(entryId: string, entry: Entry, toolCallId: string): Promise<void> {
    const history = [{ toolCallId, before: null }];
    await this.db.insert(CalendarEventEntity, { id: entryId, ...this.owner, ...columnsOf(entry, history) });
  }

  /** Null deletes the entry. */
  async replace(entryId: string, entry: Entry | null, toolCallId: string): Promise<void> {
    const row = await this.db.findOneByOrFail(CalendarEventEntity, { id: entryId, ...this.owner });
    const history = [...row.history, { toolCallId, before: entryOf(row) }].slice(-UNDO_DEPTH);
    const deletedAt = entry ? null : new Date();
    await this.db.update(CalendarEventEntity, entryId, { ...columnsOf(entry ?? entryOf(row), history), deletedAt });
  }

  /** Puts back what the call found, and returns it: null if the call created the entry. */
  async undo(entryId: string, toolCallId: string): Promise<Entry | null> {
    const history = (await this.row(entryId))?.history ?? [];
    const newest = history.pop();
    if (newest?.toolCallId !== toolCallId) {
      throw new TercetError('CONFLICT', 'The event has changed since, so this can no longer be undone.');
    }
    const { before } = newest;
    if (before) await this.db.update(CalendarEventEntity, entryId, { ...columnsOf(before, history), deletedAt: null });
    else await this.db.delete(CalendarEventEntity, entryId);
    return before;
  }

  /** In a transaction the row stays locked, so that what a preview showed is what the call changes. */
  private async row(id: string): Promise<CalendarEventEntity | null> {
    if (!isId(id)) return null;
    const lock = this.db.queryRunner?.isTransactionActive && ({ mode: 'pessimistic_write' } as const);
    return this.db.findOne(CalendarEventEntity, { where: { id, ...this.owner }, ...(lock && { lock }) });
  }
}

/** Outside these years JavaScript writes dates in a way that Postgres cannot read, and no event lies there. */
function withFourDigitYear(date: Date): Date {
  return new Date(Math.min(Math.max(date.getTime(), Date.UTC(1500)), Date.UTC(9000)));
}

function entryOf({ title, startAt, endAt, timeZone, allDay, location, description, series }: Entry): Entry {
  return { title, startAt, endAt, timeZone, allDay, location, description, series };
}

function columnsOf(entry: Entry, history: Revision[]) {
  return { ...storableJson({ ...entry, history }), updatedAt: new Date() };
}
