import type { ReplyCall, ReplyRules } from '../chat.js';
import { parseArguments } from '../parse-arguments.js';
import { CALL_KEYS, endOfBrackets, writtenCalls } from './written-calls.js';

/** What is left out of the answer. */
export interface Markup {
  length: number;
  calls: ReplyCall[];
}

/** `wait`: only more text can tell. It is never given once the reply has ended. */
export type Reading = Markup | 'text' | 'wait';

export interface Scan extends Pick<ReplyRules, 'hiddenTags' | 'hiddenCalls'> {
  ended: boolean;
}

/** What chat templates put before a call, and a server with no parser for them passes on. */
const CALL_TOKENS = ['[TOOL_CALLS]', '<|python_tag|>', '<|tool_call|>'];

/** Reads the markup that the text begins with, if it does. */
export function readMarkup(text: string, scan: Scan): Reading {
  const token = CALL_TOKENS.find((known) => known.startsWith(text.slice(0, known.length)));
  if (token && text.length >= token.length) return { length: token.length, calls: [] };
  if (token && !scan.ended) return 'wait';

  if (text.startsWith('<')) return readBlock(text, scan);
  if (text.startsWith('`')) return readFencedCall(text, scan);
  return /^[[{]/.test(text) ? readJsonCall(text, scan) : readFunctionCall(text, scan);
}

const undecided = ({ ended }: Scan) => (ended ? 'text' : 'wait');

/** `<tag>…</tag>`, and `<function=name>{…}</function>`. */
function readBlock(text: string, scan: Scan): Reading {
  const [opening, slash, tag = '', name] = /^<(\/?)(\w+)(?:=([\w-]+))?>/.exec(text) ?? [];
  if (!opening) return /^<\/?[\w=-]{0,80}$/.test(text) ? undecided(scan) : 'text';
  if (!(name ? scan.hiddenCalls.includes(name) : scan.hiddenTags.includes(tag))) return 'text';
  if (slash) return { length: opening.length, calls: [] };

  const callsOf = (body: string) => (name ? [{ name, ...parseArguments(body) }] : (writtenCalls(body) ?? []));
  const closing = text.indexOf(`</${tag}>`);
  if (closing >= 0) return { length: closing + tag.length + 3, calls: callsOf(text.slice(opening.length, closing)) };
  if (!scan.ended) return 'wait';

  // Never closed. JSON after the tag belongs to it, and words are the answer.
  const start = opening.length + /^\s*/.exec(text.slice(opening.length))![0].length;
  if (!/^[[{]/.test(text.slice(start))) return { length: opening.length, calls: [] };
  const length = start + (endOfBrackets(text.slice(start)) ?? text.length - start);
  return { length, calls: callsOf(text.slice(start, length)) };
}

/** `{"name": "tool", "arguments": {…}}`, or a list of them. */
function readJsonCall(text: string, scan: Scan): Reading {
  const key = /^(?:\[\s*)?\{\s*"(\w+)"/.exec(text)?.[1];
  if (!key) return /^(?:\[\s*)?(?:\{\s*(?:"\w{0,20})?)?$/.test(text) ? undecided(scan) : 'text';
  if (!CALL_KEYS.includes(key)) return 'text';

  const length = endOfBrackets(text);
  if (length === undefined && !scan.ended) return 'wait';
  const json = text.slice(0, length);
  const calls = writtenCalls(json);
  // One that is cut off or broken is known by its beginning.
  const broken = /^[^:]*:\s*"([\w-]+)",\s*"(?:arguments|args|parameters)"/.exec(json)?.[1];
  const names = calls?.map(({ name }) => name) ?? [broken ?? ''];
  return names.some((name) => scan.hiddenCalls.includes(name)) ? { length: json.length, calls: calls ?? [] } : 'text';
}

/** A code block that holds a call and nothing else. */
function readFencedCall(text: string, scan: Scan): Reading {
  const opening = /^```\w*\s+(?=\S)/.exec(text)?.[0];
  if (!opening) return /^(?:`{1,2}|```\w{0,20}\s*)$/.test(text) ? undecided(scan) : 'text';
  const body = text.slice(opening.length);
  const call = body.startsWith('`') ? 'text' : readMarkup(body, scan);
  if (typeof call === 'string') return call;
  if (call.calls.length === 0) return 'text';

  const rest = body.slice(call.length);
  if (!scan.ended && /^\s*`{0,2}$/.test(rest)) return 'wait';
  const closing = /^\s*(?:```|$)/.exec(rest)?.[0];
  return closing === undefined ? 'text' : { ...call, length: opening.length + call.length + closing.length };
}

/** `tool({…})` or `tool(key="value")`. Only the first says what its arguments are in a way that can be trusted. */
function readFunctionCall(text: string, scan: Scan): Reading {
  const name = scan.hiddenCalls.find((known) => `${known}(`.startsWith(text.slice(0, known.length + 1)));
  if (!name) return 'text';
  const length = endOfBrackets(text.slice(name.length));
  if (length === undefined) return undecided(scan);
  const inside = text.slice(name.length + 1, name.length + length - 1);
  if (!/^\s*(?:$|["'{\d]|\w+\s*[=:])/.test(inside)) return 'text';
  return { length: name.length + length, calls: [{ name, ...parseArguments(inside) }] };
}
