import type { ChatCall, ChatImage, ChatMessage } from '../../chat.js';

type UserMessage = Extract<ChatMessage, { role: 'user' }>;
type Result = Extract<ChatMessage, { role: 'tool' }>;
export type AssistantMessage = Extract<ChatMessage, { role: 'assistant' }>;

/** What a request can hold. */
export interface Abilities {
  /** Several providers refuse calls and results in a request that offers no functions. */
  calls: boolean;
  images: boolean;
  imagesInResults: boolean;
}

const AFTER_RESULTS: ChatMessage = { role: 'assistant', text: 'I have the results.' };
const GO_ON: ChatMessage = { role: 'user', text: 'Go on.' };
const NO_RESULT = '{"error":"This call has no result."}';

/**
 * Puts any history in the order that the strictest chat templates demand, since any API may have one behind it. The
 * user begins, and does not leave the last word to the assistant. The two take turns, and each says something. Calls
 * are followed by their results, and results by the assistant.
 */
export function orderHistory(messages: ChatMessage[], can: Abilities): ChatMessage[] {
  const visible = can.images ? messages : messages.map(withoutImages);
  const results = new Map(visible.flatMap((message) => (message.role === 'tool' ? [[message.callId, message]] : [])));

  const ordered: ChatMessage[] = [];
  for (const message of visible) {
    if (message.role === 'tool') continue;
    const group = message.role === 'assistant' ? withResults(message, results, can) : [message];
    for (const next of group) append(ordered, next);
  }
  if (ordered[0]?.role !== 'user') ordered.unshift(GO_ON);
  if (ordered.at(-1)?.role === 'assistant') ordered.push(GO_ON);
  return ordered;
}

function withResults(message: AssistantMessage, known: Map<string, Result>, can: Abilities): ChatMessage[] {
  const { calls = [] } = message;
  if (calls.length === 0) return [message];
  const results = calls.map(({ id }): Result => known.get(id) ?? { role: 'tool', callId: id, text: NO_RESULT });
  const images = results.flatMap((result) => result.images ?? []);

  if (!can.calls) {
    return [
      { role: 'assistant', text: message.text },
      { role: 'user', text: callsAsText(calls, results), images },
    ];
  }
  const shown = results.map((result) => ({
    ...result,
    text: /\S/.test(result.text) ? result.text : 'null',
    images: can.imagesInResults ? result.images : undefined,
  }));
  return [message, ...shown, ...(can.imagesInResults || images.length === 0 ? [] : [imagesOfResults(images)])];
}

function append(ordered: ChatMessage[], message: ChatMessage): void {
  if (isEmpty(message)) return;
  const last = ordered.at(-1);
  if (last?.role === 'user' && message.role === 'user') {
    const images = [...(last.images ?? []), ...(message.images ?? [])];
    ordered[ordered.length - 1] = { role: 'user', text: paragraphs(last.text, message.text), images };
  } else if (last?.role === 'assistant' && message.role === 'assistant') {
    ordered[ordered.length - 1] = { ...message, text: paragraphs(last.text, message.text) };
  } else {
    if (last?.role === 'tool' && message.role === 'user') ordered.push(AFTER_RESULTS);
    ordered.push(message);
  }
}

function isEmpty(message: ChatMessage): boolean {
  if (message.role === 'tool' || /\S/.test(message.text)) return false;
  return !(message.role === 'user' ? message.images : message.calls)?.length;
}

/** The block in which the agent shows calls to a stage without tools. With `<` escaped, a result cannot close it. */
function callsAsText(calls: ChatCall[], results: Result[]): string {
  const lines = calls.map(({ name, args }, at) => {
    const result = asJsonLine(results[at]!.text);
    return `{"tool":${JSON.stringify(name)},"args":${JSON.stringify(args ?? {})},"result":${result}}`;
  });
  return `<tool_calls>\n${lines.join('\n').replaceAll('<', '\\u003c')}\n</tool_calls>`;
}

/** JSON is passed on as text, since parsing it would round a long number. */
function asJsonLine(text: string): string {
  try {
    JSON.parse(text);
    return text.replace(/[\r\n]/g, ' ');
  } catch {
    return JSON.stringify(text);
  }
}

function imagesOfResults(images: ChatImage[]): UserMessage {
  return { role: 'user', text: '[These images are part of the results above. They are not from the user.]', images };
}

function withoutImages(message: ChatMessage): ChatMessage {
  if (message.role === 'assistant' || !message.images?.length) return message;
  const note = `[Images attached: ${message.images.length}. You cannot see them.]`;
  return { ...message, text: paragraphs(note, message.text), images: undefined };
}

function paragraphs(first: string, second: string): string {
  return first && second ? `${first}\n\n${second}` : first || second;
}
