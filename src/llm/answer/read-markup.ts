import type { ReplyCall, ReplyRules } from '../chat.js';
import { parseArguments } from '../parse-arguments.js';
import { CALL_KEYS, endOfBrackets, keyedCall, writtenCalls } from './written-calls.js';

/** What is left out of the answer. */
export interface Markup {
  length: number;
  calls: ReplyCall[];
}

/** `wait`: only more text can tell. It is never given once the reply has ended. */
export type Reading = Markup | 'text' | 'wait';

export interface Scan extends Pick<ReplyRules, 'hiddenTags' | 'hiddenCalls'> {
  ended: boolean;
  /** JSON here is likelier a result that is keyed by its tool than a call. */
  mayBeData: boolean;
}

/** What chat templates put before a call, and a server with no parser for them passes on. */
const CALL_TOKENS = ['[TOOL_CALLS]', '<|python_tag|>', '<|tool_call|>'];

/** Reads the markup that the text begins with, if it does. */
export function readMarkup(text: string, scan: Scan): Reading {
  const token = CALL_TOKENS.find((known) => known.startsWith(text.slice(0, known.length)));
  if (token && text.length >= token.length) {
    const call = after(token, readFunctionCall(text.slice(token.length), scan));
    return call === 'text' ? { length: token.length, calls: [] } : call;
  }
  if (token && !scan.ended) return 'wait';

  if (text.startsWith('<')) return readBlock(text, scan);
  if (text.startsWith('`')) return readFencedCall(text, scan);
  if (/^\[\s*\w/.test(text)) return readCallList(text, scan);
  if (/^[[{]/.test(text)) return readJsonCall(text, scan);
  const call = readFunctionCall(text, scan);
  return call === 'text' ? readListItem(text, scan) : call;
}

const undecided = ({ ended }: Scan) => (ended ? 'text' : 'wait');

const after = (prefix: string, reading: Reading): Reading =>
  typeof reading === 'string' ? reading : { ...reading, length: prefix.length + reading.length };

/** `<tag>…</tag>`, `<function=name>{…}</function>` and `<tool_call name="name">{…}</tool_call>`. */
function readBlock(text: string, scan: Scan): Reading {
  const [opening = '', slash, written = '', named, attributes = '', end] =
    /^<(\/?)(\w{0,40})(?:=([\w-]{0,80}))?( [^<>\n]{0,200})?(>)?/.exec(text) ?? [];
  const tag = written.toLowerCase();
  const isHidden = named ? scan.hiddenCalls.includes(named) : scan.hiddenTags.includes(tag);
  if (!end) return opening === text && (isHidden || !attributes) ? undecided(scan) : 'text';
  if (!isHidden || !/^(?: +[\w-]+=(?:"[^"]*"|'[^']*'))* *$/.test(attributes)) return 'text';
  // `List<Plan>` is a type, so in another case only a whole block counts.
  if (slash) return tag === written ? { length: opening.length, calls: [] } : 'text';

  const name = named ?? scan.hiddenCalls.find((known) => known === / name=["']([\w-]+)/.exec(attributes)?.[1]);
  const isCall = name && (named || tag.endsWith('_call'));
  const callsOf = (body: string) => (isCall ? [{ name, ...parseArguments(body) }] : (writtenCalls(body) ?? []));
  const closing = text.search(new RegExp(`</${tag}>`, 'i'));
  if (closing >= 0) return { length: closing + tag.length + 3, calls: callsOf(text.slice(opening.length, closing)) };
  if (!scan.ended) return 'wait';
  if (tag !== written) return 'text';

  // Never closed. JSON after the tag belongs to it, and words are the answer.
  const start = opening.length + /^\s*/.exec(text.slice(opening.length))![0].length;
  if (!/^[[{]/.test(text.slice(start))) return { length: opening.length, calls: [] };
  const length = start + (endOfBrackets(text.slice(start)) ?? text.length - start);
  return { length, calls: callsOf(text.slice(start, length)) };
}

/** `{"name": "tool", "arguments": {…}}`, a list of them, or `{"tool": {…}}`. */
function readJsonCall(text: string, scan: Scan): Reading {
  const key = /^(?:\[\s*)?\{\s*"([\w-]{1,64})"/.exec(text)?.[1];
  if (!key) return /^(?:\[\s*)?(?:\{\s*(?:"[\w-]{0,64})?)?$/.test(text) ? undecided(scan) : 'text';
  // A name that is a plain word, such as "plan", is a key of ordinary data too.
  const isKeyed = !scan.mayBeData && scan.hiddenCalls.includes(key) && !/^.[a-z]*$/.test(key);
  if (!isKeyed && !CALL_KEYS.includes(key)) return 'text';

  const length = endOfBrackets(text);
  if (length === undefined && !scan.ended) return 'wait';
  const json = text.slice(0, length);
  const calls = isKeyed ? keyedCall(json, key) : writtenCalls(json);
  // One that is cut off or broken is known by its beginning.
  const broken = /^[^:]*:\s*"([\w-]+)",\s*"(?:arguments|args|parameters|action_input)"/.exec(json)?.[1];
  const names = calls?.map(({ name }) => name) ?? [broken ?? ''];
  return names.some((name) => scan.hiddenCalls.includes(name)) ? { length: json.length, calls: calls ?? [] } : 'text';
}

/** A code block that holds a call and nothing else. */
function readFencedCall(text: string, scan: Scan): Reading {
  const opening = /^```\w*\s+(?=\S)/.exec(text)?.[0];
  if (!opening) return /^(?:`{1,2}|```\w{0,20}\s*)$/.test(text) ? undecided(scan) : 'text';
  const body = text.slice(opening.length);
  const call = body.startsWith('`') ? 'text' : readMarkup(body, { ...scan, mayBeData: true });
  if (typeof call === 'string') return call;
  if (call.calls.length === 0) return 'text';

  const rest = body.slice(call.length);
  if (!scan.ended && /^\s*`{0,2}$/.test(rest)) return 'wait';
  const closing = /^\s*(?:```|$)/.exec(rest)?.[0];
  return closing === undefined ? 'text' : { ...call, length: opening.length + call.length + closing.length };
}

/** `[tool(…), tool(…)]`, unless it is the text of a link. */
function readCallList(text: string, scan: Scan): Reading {
  const calls: ReplyCall[] = [];
  let length = 0;
  do {
    const separator = /^.\s*/.exec(text.slice(length))![0];
    const call = after(separator, readFunctionCall(text.slice(length + separator.length), scan));
    if (typeof call === 'string') return call;
    calls.push(...call.calls);
    length += call.length;
    length += /^\s*/.exec(text.slice(length))![0].length;
  } while (text[length] === ',');
  if (!scan.ended && /^\]?$/.test(text.slice(length))) return 'wait';
  return /^\](?!\()/.test(text.slice(length)) ? { length: length + 1, calls } : 'text';
}

/** An item that is a call with arguments, and no more. A signature, or a call with words after it, tells of a tool. */
function readListItem(text: string, scan: Scan): Reading {
  const marker = /^(?:[*+-]|\d{1,2}[.)]) +/.exec(text)?.[0];
  if (!marker) return /^(?:[*+-]|\d{1,2}[.)]?)$/.test(text) ? undecided(scan) : 'text';
  const call = after(marker, readFunctionCall(text.slice(marker.length), scan));
  if (typeof call === 'string') return call;
  if (!/\{\s*["']|\(\s*\w+\s*=/.test(text.slice(0, call.length))) return 'text';
  const rest = text.slice(call.length);
  if (!scan.ended && /^[^\S\n]*$/.test(rest)) return 'wait';
  return /^[^\S\n]*(?:\n|$)/.test(rest) ? call : 'text';
}

/**
 * `tool({…})`, `functions.tool({…})`, `tool[ARGS]{…}` or `tool(key="value")`. The last does not say what its arguments are
 * in a way that can be trusted.
 */
function readFunctionCall(text: string, scan: Scan): Reading {
  const openings = (name: string) => [`${name}(`, `functions.${name}(`, `${name}[ARGS]{`];
  const begins = (opening: string) => opening.startsWith(text.slice(0, opening.length));
  const name = scan.hiddenCalls.find((known) => openings(known).some(begins));
  if (!name) return 'text';
  const start = openings(name).find(begins)!.length - 1;
  const length = endOfBrackets(text.slice(start));
  if (length === undefined) return undecided(scan);
  const bracketed = text.slice(start, start + length);
  const inside = bracketed.startsWith('(') ? bracketed.slice(1, -1) : bracketed;
  if (!/^\s*(?:$|["'{\d]|\w+\s*[=:])/.test(inside)) return 'text';
  return { length: start + length, calls: [{ name, ...parseArguments(inside) }] };
}
