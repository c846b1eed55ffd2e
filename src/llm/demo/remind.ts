import type { ChatRequest, ReplyCall } from '../chat.js';
import { findTime, isoOf } from './find-time.js';
import type { Turn } from './read-turn.js';

const TOOL = 'create_schedule';
const WISH = /^(?:please )?remind me (.{1,300}?)[.!]?$/i;
const DUE = /^<notice>\n.*\n<\/notice>\n\nRemind me (.*)$/s;
const IN = /\bin (an?|\d{1,4}) (second|minute|hour)s?\b/i;
const EVERY = /\bevery (day|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b/i;
const UNIT_MS: Record<string, number> = { second: 1000, minute: 60_000, hour: 3_600_000 };

/** The demo model's reply to a wish for a reminder, or to one that is due. Nothing for any other message. */
export function remind(
  { system, functions }: ChatRequest,
  turn: Turn,
): { text?: string; calls?: ReplyCall[] } | undefined {
  const due = DUE.exec(turn.text)?.[1];
  if (due) return { text: `This is your reminder ${due}` };

  const offers = (name: string) => functions.some((offered) => offered.name === name);
  const args = scheduleIn(WISH.exec(turn.text.trim())?.[1] ?? '', turn.now);
  const made = turn.calls.find(({ tool }) => tool === TOOL)?.result;
  if (!args) return undefined;
  if (made) return { text: made.code ? `I set no reminder. ${made.error}` : 'I will remind you here.' };
  if (offers(TOOL)) return { calls: [{ name: TOOL, args }] };
  return offers('plan') && system.includes(TOOL) ? { calls: [{ name: 'plan', args: { todos: [] } }] } : undefined;
}

function scheduleIn(words: string, now: string): Record<string, string> | undefined {
  const textOf = (rest: string) =>
    `Remind me ${rest
      .replace(/\s+/g, ' ')
      .replace(/ (?:at|on) *$/, '')
      .trim()}.`;
  const [, count = '', unit] = IN.exec(words) ?? [];
  if (unit) {
    const at = new Date(Date.now() + (Number(count) || 1) * UNIT_MS[unit.toLowerCase()]!);
    return { text: textOf(words.replace(IN, '')), at: at.toISOString() };
  }
  const day = EVERY.exec(words)?.[1]?.toUpperCase();
  const time = findTime(words.replace(EVERY, ''), now);
  if (!time) return undefined;
  const clock = time.start.time ?? '09:00';
  if (!day) return { text: textOf(time.rest), at: isoOf({ ...time.start, time: clock }) };
  const [hour, minute] = [clock.slice(0, 2), clock.slice(3, 5)].map(Number);
  return { text: textOf(time.rest), cron: `${minute} ${hour} * * ${day === 'DAY' ? '*' : day.slice(0, 3)}` };
}
