import { firstThatFit, sourcesIn } from '../../knowledge/index.js';
import { type ChatMessage, messageTokens } from '../../llm/index.js';
import { beginningOf } from '../../platform/index.js';
import type { Turn } from '../../sessions/index.js';
import type { Rendered } from './context-images.js';

const NOTE_TOKENS = 60;

/** The lengths that long values are cut to, tried in this order. */
const LENGTHS = [65_536, 32_768, 16_384, 8192, 4096, 2048, 1024, 512, 256, 128];
export const SHORTEST = LENGTHS.at(-1)!;

/** A message with attachments may yet get a note about those that are not shown. */
export function tokensOf(messages: Rendered[]): number {
  return messages.reduce((sum, message) => sum + messageTokens(message) + (message.attachmentIds ? NOTE_TOKENS : 0), 0);
}

/** The least shortened rendering that fits, if any does. */
export function shortenToFit(render: (length: number) => ChatMessage[], tokens: number): ChatMessage[] | undefined {
  for (const length of LENGTHS) {
    const messages = render(length);
    if (tokensOf(messages) <= tokens) return messages;
  }
  return undefined;
}

/** Cuts results, arguments and notes. Every call keeps its result, and what was said is left alone. */
export function shortenWork<T extends Turn>(turn: T, length: number): Pick<T, 'messages' | 'calls'> {
  return {
    messages: turn.messages.map((message) =>
      'notes' in message && typeof message.notes === 'string'
        ? { ...message, notes: shortenText(message.notes, length) }
        : message,
    ),
    calls: turn.calls.map((call) => ({
      ...call,
      args: Object.fromEntries(Object.entries(call.args).map(([name, value]) => [name, shortenValue(value, length)])),
      card: call.card && { ...call.card, data: shortenData(call.card.data, length) },
    })),
  };
}

/** For a turn that is over: what was said is cut too, and the model's reasoning is dropped. */
export function shortenTurn(turn: Turn, length: number): Turn {
  const { messages, calls } = shortenWork(turn, length);
  return {
    run: { ...turn.run, context: shortenValue(turn.run.context, length) },
    messages: messages.map((message) => ({
      ...message,
      text: shortenText(message.text, length),
      documents:
        message.documents?.map((document) =>
          JSON.stringify(document).length <= length ? document : { ...document, sources: null },
        ) ?? null,
      replay: null,
    })),
    calls,
    effects: turn.effects,
  };
}

export function shortenText(text: string, length: number): string {
  return text.length <= length ? text : `${beginningOf(text, length)}… [shortened from ${text.length} characters]`;
}

/** The worst of some passages go first, and the rest keep their marks. */
function shortenData(data: unknown, length: number): unknown {
  const sources = sourcesIn(data);
  if (!sources || JSON.stringify(data).length <= length || 'answer' in (data as object))
    return shortenValue(data, length);
  const kept = firstThatFit(sources, length).map((source) => ({ ...source, text: shortenText(source.text, length) }));
  return { sources: kept, leftOutForLackOfRoom: sources.length - kept.length };
}

export function shortenValue(value: unknown, length: number): unknown {
  if (typeof value === 'string') return shortenText(value, length);
  const json = JSON.stringify(value) ?? '';
  return json.length <= length ? value : { shortenedFromCharacters: json.length, beginning: beginningOf(json, length) };
}
