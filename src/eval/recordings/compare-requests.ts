import { diffWordsWithSpace } from 'diff';
import type { ChatMessage, ChatRequest } from '../../llm/index.js';
import { shortened } from '../../platform/text/index.js';

// Two plays of a scenario never send the same bytes: ids are new, and tools see a later clock. This tells such noise from a change.

const DAY_MS = 86_400_000;
const MOST_CHANGES = 5;
const CONTEXT_CHARS = 60;
const CHANGE_CHARS = 300;
const DIFF_MS = 2000;

const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const TIME = String.raw`\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?`;
/** A string in a field such as `id`, `orderId` or `order_id`, in JSON that may itself be quoted. */
const ID_FIELD = /"(?:id|\w{1,60}(?:Id|ID|_id))\\*": ?\\*"([\w-]{6,200})\\*"/g;

/** How much later the replay is than the recording. */
export interface Clock {
  /** When each sent the request, in epoch milliseconds. */
  recordedAt: number;
  replayedAt: number;
  /** How long before that a tool may have read the clock, in either. */
  slackMs: number;
  timeZone: string;
}

/** All that a model is sent, as a person would read it: one text for the prompt, and one for each function and message. */
export function partsOf({ system, functions, messages, outputSchema }: ChatRequest): string[] {
  return [
    `system: ${system}`,
    ...functions.map(
      ({ name, description, parameters }) => `function ${name}: ${description} ${JSON.stringify(parameters)}`,
    ),
    ...messages.map(describe),
    ...(outputSchema ? [`output: ${JSON.stringify(outputSchema)}`] : []),
  ];
}

function describe(message: ChatMessage): string {
  const calls = message.role === 'assistant' ? (message.calls ?? []) : [];
  const images = message.role === 'assistant' ? [] : (message.images ?? []);
  return [
    `${message.role}: ${message.text}`,
    ...calls.map(({ name, args }) => `calls ${name} ${JSON.stringify(args)}`),
    ...images.map(({ mimeType }) => `with ${mimeType}`),
  ].join('\n');
}

/** Its even pieces are fixed text, and its odd ones ids and times. */
function split(text: string): string[] {
  const named = new Set(Array.from(text.matchAll(ID_FIELD), ([, id]) => id!));
  const others = [...named]
    .filter((id) => !new RegExp(UUID).test(id))
    .map((id) => String.raw`(?<![\w-])${id}(?![\w-])`);
  return text.split(new RegExp(`(${[UUID, TIME, ...others].join('|')})`));
}

const isTime = (piece: string) => new RegExp(`^${TIME}$`).test(piece);

/** What stands now for each id and time that differs from the recorded one. Undefined if the request has really changed. */
export function match(recorded: string[], sent: string[], clock: Clock): Map<string, string> | undefined {
  const [before, after] = [split(recorded.join('\n')), split(sent.join('\n'))];
  if (before.length !== after.length) return undefined;
  const [forth, back] = [new Map<string, string>(), new Map<string, string>()];
  const fits = before.every((old, at) => {
    const now = after[at]!;
    if (at % 2 === 0) return old === now;
    if (isTime(old))
      return old === now || (isTime(now) && followsClock(old, now, clock) && Boolean(forth.set(old, now)));
    const isConsistent = (forth.get(old) ?? now) === now && (back.get(now) ?? old) === old;
    forth.set(old, now);
    back.set(now, old);
    return isConsistent;
  });
  return fits ? forth : undefined;
}

function followsClock(old: string, now: string, { recordedAt, replayedAt, slackMs, timeZone }: Clock): boolean {
  const movedMs = instantOf(now) - instantOf(old);
  if (old.includes('T') && Math.abs(movedMs - (replayedAt - recordedAt)) <= slackMs) return true;
  // "Today", and a wall time on it, move by whole days.
  const dayOf = (at: number, zone: string) => Date.parse(new Date(at).toLocaleDateString('sv', { timeZone: zone }));
  const days = (Date.parse(now.slice(0, 10)) - Date.parse(old.slice(0, 10))) / DAY_MS;
  const isSameTimeOfDay = old.slice(10, 19) === now.slice(10, 19);
  return (
    isSameTimeOfDay &&
    days !== 0 &&
    [timeZone, 'UTC'].some((zone) => (dayOf(replayedAt, zone) - dayOf(recordedAt, zone)) / DAY_MS === days)
  );
}

function instantOf(time: string): number {
  return Date.parse(/T[\d:.]+$/.test(time) ? `${time}Z` : time);
}

/** A recorded reply speaks of the recorded ids. */
export function withNewIds<Reply>(reply: Reply, replacements: Map<string, string>): Reply {
  const olds = [...replacements.keys()].filter((old) => replacements.get(old) !== old && !isTime(old));
  if (olds.length === 0) return reply;
  const pattern = new RegExp(olds.sort((a, b) => b.length - a.length).join('|'), 'g');
  return JSON.parse(JSON.stringify(reply).replace(pattern, (old) => replacements.get(old)!)) as Reply;
}

/** The first few changes, each in its surroundings, as `[-recorded-]{+now+}`. */
export function differences(recorded: string[], sent: string[]): string[] {
  const show = (hidesTimes: boolean) =>
    [recorded, sent].map((parts) => {
      const ids: string[] = [];
      const nameOf = (piece: string) => {
        if (isTime(piece)) return hidesTimes ? 'TIME' : piece;
        return hidesTimes ? 'ID' : `ID${ids.includes(piece) ? ids.indexOf(piece) + 1 : ids.push(piece)}`;
      };
      return split(parts.join('\n'))
        .map((piece, at) => (at % 2 === 0 ? piece : nameOf(piece)))
        .join('');
    }) as [string, string];
  // Times, and which id is which, are shown only where nothing else has changed.
  const coarse = show(true);
  const changes = diffWordsWithSpace(...(coarse[0] === coarse[1] ? show(false) : coarse), { timeout: DIFF_MS });
  if (!changes) return ['The two have little in common.'];

  const spots: { before: string; removed: string; added: string; after: string }[] = [];
  changes.forEach(({ value, added, removed }, at) => {
    const last = spots.at(-1);
    const isInside = last?.after === '' && value.length < CONTEXT_CHARS / 4 && at < changes.length - 1;
    if (!added && !removed && !isInside) {
      if (last) last.after ||= value;
      return;
    }
    const spot =
      last?.after === ''
        ? last
        : spots[spots.push({ before: changes[at - 1]?.value ?? '', removed: '', added: '', after: '' }) - 1]!;
    if (!added) spot.removed += value;
    if (!removed) spot.added += value;
  });
  const cut = (text: string) => shortened(text, CHANGE_CHARS);
  const lines = spots
    .slice(0, MOST_CHANGES)
    .map(({ before, removed, added, after }) =>
      `…${before.slice(-CONTEXT_CHARS)}${removed && `[-${cut(removed)}-]`}${added && `{+${cut(added)}+}`}${after.slice(0, CONTEXT_CHARS)}…`.replace(
        /\p{Cc}/gu,
        ' ',
      ),
    );
  return [...lines, ...(spots.length > MOST_CHANGES ? [`and ${spots.length - MOST_CHANGES} more`] : [])];
}
