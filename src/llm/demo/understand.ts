import { type Days, findDays, isVague } from './find-days.js';
import { findTime, isoOf, type Moment } from './find-time.js';

export interface Target {
  /** Part of an event's title. With neither that nor days, the event last spoken of is meant. */
  target: string;
  days: Days | undefined;
}

export type Wish =
  | { kind: 'create'; args: { title: string; start: string; end?: string; allDay?: true; recurrence?: string } }
  | { kind: 'list'; args: Partial<Days> }
  | ({ kind: 'move'; to: Moment } & Target)
  | ({ kind: 'delete' } & Target);

const LONGEST_REQUEST = 300;
const POLITENESS =
  /^(?:(?:please|hi|hey|ok|no|actually|(?:can|could|would) you)\b[,!\s]*)+|[,\s]*(?:please)?[.!?\s]*$/gi;
const MOVE = /^(?:(?:move|reschedule|shift|push|change) (.+?) to|make (it|that)) (.+)$/i;
const DELETE = /^(?:delete|cancel|remove) (.+?)(?: from (?:my|the) calendar)?$/i;
const LIST =
  /^(?:what|which|show|list|do i have|am i)\b.*\b(?:calendar|schedule|agenda|events?|meetings?|have|on|free|busy)\b/i;
const CREATE =
  /^(?:add|book|create|schedule|put|set up|plan|remind me to)\s+(?:an?\s+)?(?:event\s+(?:called|for)\s+)?/i;
const NOT_AN_EVENT = /^(?:what|who|why|how|when|where|is|are|do|does|tell|good|hello|thanks)\b/i;
const REPEAT = /\bevery (?:(day|week|month|year)\b|(?=(?:mon|tues|wednes|thurs|fri|satur|sun)day))/i;
const FREQUENCIES: Record<string, string> = { day: 'DAILY', week: 'WEEKLY', month: 'MONTHLY', year: 'YEARLY' };

export function understand(message: string, now: string): Wish | undefined {
  if (message.length > LONGEST_REQUEST) return undefined;
  const text = message.replace(/\s+/g, ' ').trim().replace(POLITENESS, '');

  const [, moved, it, destination] = MOVE.exec(text) ?? [];
  if (destination) {
    const to = (findTime(`at ${destination}`, now) ?? findTime(destination, now))?.start;
    const target = targetOf(moved ?? it!, now);
    return to && target && !isVague(destination) ? { kind: 'move', ...target, to } : undefined;
  }
  const deleted = DELETE.exec(text)?.[1];
  if (deleted) {
    const target = targetOf(deleted, now);
    return target && { kind: 'delete', ...target };
  }
  if (LIST.test(text)) {
    const found = findDays(text, now);
    return found && { kind: 'list', args: found.days ?? {} };
  }
  return NOT_AN_EVENT.test(text) ? undefined : newEvent(text, now);
}

function newEvent(text: string, now: string): Wish | undefined {
  const repeat = REPEAT.exec(text);
  const time = findTime(text.replace(REPEAT, '').replace(CREATE, ''), now);
  const title = time && tidy(time.rest.replace(/\b(?:to|in|on) (?:my|the) calendar\b/i, ''));
  if (!time || !title || isVague(text.replace(REPEAT, ''))) return undefined;
  return {
    kind: 'create',
    args: {
      title: title.charAt(0).toUpperCase() + title.slice(1),
      start: isoOf(time.start),
      ...(time.end && { end: isoOf(time.end) }),
      ...(!time.start.time && { allDay: true }),
      ...(repeat && { recurrence: `FREQ=${FREQUENCIES[repeat[1]?.toLowerCase() ?? 'week']}` }),
    },
  };
}

function targetOf(words: string, now: string): Target | undefined {
  const found = findDays(words, now);
  if (!found) return undefined;
  const name = tidy(found.rest).replace(/^(?:['’]s|the|my|our) /i, '');
  return { target: /^(?:it|that|this|(?:that |this )?(?:one|event))$/i.test(name) ? '' : name, days: found.days };
}

/** Without the little words that led up to the time. */
function tidy(words: string): string {
  return words
    .replace(/\s+/g, ' ')
    .replace(/(?:[ ,]+(?:at|on|for|from|in))*[ ,]*$/i, '')
    .replace(/^[ ,:]+/, '');
}
