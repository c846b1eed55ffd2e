import { Temporal } from 'temporal-polyfill';
import type { EntityManager } from 'typeorm';
import type { Settings } from '../../platform/index.js';
import type { Card } from '../card.js';
import type { ToolContext } from '../tool-context.js';
import { ToolError } from '../tool-error.js';
import { type ChangeData, doneCard, listCard, previewCard, undoneCard } from './calendar-cards.js';
import type { ListInput } from './calendar-inputs.js';
import { Calendar } from './calendar.js';
import { type Change, type ChangeRequest, existing, planChange } from './changes.js';
import { type Details, parseRef } from './event.js';
import { previewNotes } from './preview-notes.js';
import { nearestIn, parseTime, parseZone } from './wall-time.js';

const LISTED_EVENTS = 50;
const LISTED_DAYS = 30;

/** One call of a calendar tool. */
export class CalendarCall {
  private readonly calendar: Calendar;

  constructor(
    db: EntityManager,
    private readonly context: ToolContext,
    private readonly settings: Settings,
  ) {
    this.calendar = new Calendar(db, context.caller);
  }

  async list(input: ListInput): Promise<Card> {
    const zone = parseZone(input.timeZone || this.context.timeZone);
    const from = nearestIn(
      zone,
      input.from ? parseTime(input.from, 'from') : { date: Temporal.Now.plainDateISO(zone) },
    );
    const end = input.to ? parseTime(input.to, 'to') : undefined;
    const to = end ? nearestIn(zone, end).add({ days: end.time ? 0 : 1 }) : from.add({ days: LISTED_DAYS });
    if (to.epochMilliseconds <= from.epochMilliseconds) throw new ToolError('to must be after from.');

    const query = input.query?.toLowerCase() ?? '';
    const wanted = ({ title, location, description }: Details) =>
      [title, location, description].some((text) => text?.toLowerCase().includes(query));
    const range = { from: new Date(from.epochMilliseconds), to: new Date(to.epochMilliseconds) };
    const events = await this.calendar.occurrences(range, LISTED_EVENTS + 1, wanted);
    const maxBytes = this.settings.limits.inlineResultBytes;
    return listCard(events, { maxEvents: LISTED_EVENTS, maxBytes }, this.context.locale);
  }

  async preview(request: ChangeRequest): Promise<Card> {
    const change = await planChange(request, this.calendar, this.context.timeZone);
    const shown = this.shown(change);
    const before = change.kind === 'update' ? existing(change.before, change.ref) : undefined;
    return previewCard(shown, before, await previewNotes(change, shown.event, this.calendar, shown.locale));
  }

  async apply(request: ChangeRequest): Promise<Card> {
    const change = await planChange(request, this.calendar, this.context.timeZone);
    const { ref, before, after } = change;
    if (after && !before) await this.calendar.add(ref.entryId, after, this.context.toolCallId);
    else await this.calendar.replace(ref.entryId, after, this.context.toolCallId);
    return doneCard(this.shown(change), this.settings.publicUrl);
  }

  async undo(done: Card): Promise<Card> {
    const data = done.data as ChangeData & { id: string };
    const ref = parseRef(data.id);
    const restored = await this.calendar.undo(ref.entryId, this.context.toolCallId);
    const event = restored ? existing(restored, ref) : data;
    return undoneCard({ change: data.change, event, locale: this.context.locale }, this.settings.publicUrl);
  }

  private shown({ kind, ref, before, after }: Change) {
    return { change: kind, event: existing(kind === 'delete' ? before : after, ref), locale: this.context.locale };
  }
}
