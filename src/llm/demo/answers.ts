import type { Outcome, SeenEvent } from './read-turn.js';
import type { Wish } from './understand.js';

export const ABOUT =
  "I did not understand that as a calendar request. I am Tercet's demo model: a few rules, not a language model. " +
  'Try "Lunch with Bo tomorrow at noon", "Move it to four", "What is on my calendar?" or "Remind me in 1 minute to stretch". ' +
  'To try any other tool, say "Call", its name, and its arguments as JSON. ' +
  'For real conversations, set TERCET_MODEL, with OPENAI_API_KEY or OPENAI_BASE_URL.';

export const NO_SUMMARY = 'The earlier turns were with the demo model, which cannot summarize them.';

export const NO_TOOL = 'I was not given the calendar tool for that, so I did nothing.';

const DONE: Record<string, string> = {
  create_calendar_event: 'I added this to your calendar:',
  update_calendar_event: 'I moved it:',
  delete_calendar_event: 'I deleted this from your calendar:',
};

export function todoFor(wish: Wish): string {
  if (wish.kind === 'create') return `Add "${wish.args.title}" to the calendar`;
  if (wish.kind === 'list') return 'Look at the calendar';
  return `${wish.kind === 'move' ? 'Move' : 'Delete'} ${wish.target ? `"${wish.target}"` : 'the event'}`;
}

export function cameTrue(wish: Wish, last: Outcome | undefined): boolean {
  return last !== undefined && !last.result.code && (wish.kind === 'list' || last.tool in DONE);
}

/** Says only what the last result shows. */
export function answerFor(wish: Wish, last: Outcome | undefined): string {
  if (!last) return 'I do not know which event you mean, so I changed nothing. Please give its title.';
  const { code, error = '', events, more } = last.result;
  if (code === 'REJECTED') return 'You declined, so your calendar is unchanged.';
  if (code === 'EXPIRED') return 'The approval expired, so your calendar is unchanged.';
  if (code) return `That did not work. ${error}`.trim();
  if (last.tool in DONE) return `${DONE[last.tool]} ${describe(last.result)}.`;
  const when = daysIn(last.args);
  if (wish.kind !== 'list') return `I found no such event ${when}, so I changed nothing.`;
  if (!events) return 'The list is too long for me to read. Please ask about one day.';
  if (events.length === 0) return `Your calendar has nothing ${when}.`;
  const lines = events.map((event) => `- ${describe(event)}`);
  return [`On your calendar ${when}:`, '', ...lines, ...(more ? ['- and more'] : [])].join('\n');
}

function describe({ title = 'the event', localStart, allDay }: Partial<SeenEvent>): string {
  if (!localStart) return title;
  return `${title}, ${dayOf(localStart)}${allDay ? ', all day' : ` at ${localStart.slice(11, 16)}`}`;
}

function daysIn({ from, to }: Outcome['args']): string {
  if (typeof from !== 'string' || typeof to !== 'string') return 'in the next 30 days';
  return from === to ? `on ${dayOf(from)}` : `from ${dayOf(from)} to ${dayOf(to)}`;
}

function dayOf(iso: string): string {
  return new Date(iso.slice(0, 10)).toLocaleDateString('en-GB', { dateStyle: 'full', timeZone: 'UTC' });
}
