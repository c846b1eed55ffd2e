import type { ReplyCall } from '../chat.js';
import { isoOf, type Moment } from './find-time.js';
import type { Outcome, Turn } from './read-turn.js';
import type { Wish } from './understand.js';

const LIST = 'list_calendar_events';

/** The call that brings the wish closer, if any is left. */
export function nextCall(wish: Wish, turn: Turn): ReplyCall | undefined {
  const last = turn.outcomes.at(-1);
  if (wish.kind === 'create') return last ? undefined : { name: 'create_calendar_event', args: wish.args };
  if (wish.kind === 'list') return last ? undefined : { name: LIST, args: wish.args };
  if (last) return last.tool === LIST ? change(wish, last.result.events?.[0]) : undefined;
  if (!wish.target && !wish.days) return changeLastSpokenOf(wish, turn.earlier);
  return { name: LIST, args: { ...(wish.target && { query: wish.target }), ...wish.days } };
}

type Change = Extract<Wish, { target: string }>;

function changeLastSpokenOf(wish: Change, earlier: Outcome[]): ReplyCall | undefined {
  const last = earlier.at(-1);
  // "Make it 4pm", said instead of approving: the event was never made, so it is proposed anew.
  if (last?.tool === 'create_calendar_event' && last.result.code) {
    if (wish.kind !== 'move') return undefined;
    const { end: _end, allDay: _allDay, ...args } = last.args;
    return { name: last.tool, args: { ...args, start: moved(String(args.start), wish.to) } };
  }
  const known = earlier.findLast(({ result }) => !result.code)?.result;
  return change(wish, known?.events?.length === 1 ? known.events[0] : known);
}

function change(wish: Change, event: Outcome['result'] | undefined): ReplyCall | undefined {
  if (!event?.id || !event.localStart) return undefined;
  if (wish.kind === 'delete') return { name: 'delete_calendar_event', args: { id: event.id } };
  const timed = event.allDay && wish.to.time ? { allDay: false } : {};
  return { name: 'update_calendar_event', args: { id: event.id, start: moved(event.localStart, wish.to), ...timed } };
}

/** What the user did not name stays as it was. */
function moved(start: string, to: Moment): string {
  return isoOf({ ...to, date: to.namesDate ? to.date : start.slice(0, 10), time: to.time ?? start.slice(11, 16) });
}
