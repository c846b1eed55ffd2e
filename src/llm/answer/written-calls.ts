import { parseLossless } from '../../platform/index.js';
import { isJsonObject } from '../../platform/json-schema/index.js';
import type { ReplyCall } from '../chat.js';
import { parseArguments } from '../parse-arguments.js';

const NAME_KEYS = ['name', 'tool', 'tool_name', 'function'];
const ARGUMENT_KEYS = ['arguments', 'args', 'parameters', 'input', 'tool_input', 'action_input'];
const WRAPPER_KEYS = ['function', 'function_call', 'tool_call', 'tool_calls'];

/** The keys that a call written as JSON may begin with. */
export const CALL_KEYS = [...NAME_KEYS, ...ARGUMENT_KEYS, ...WRAPPER_KEYS, 'type', 'id', 'action'];

/** The calls that a piece of JSON spells out, in any of the shapes that models are trained on. Undefined if it is broken. */
export function writtenCalls(json: string): ReplyCall[] | undefined {
  try {
    return callsIn(parseLossless(json));
  } catch {
    return undefined;
  }
}

function callsIn(value: unknown): ReplyCall[] {
  if (Array.isArray(value)) return value.flatMap(callsIn);
  if (typeof value !== 'object' || value === null) return [];
  const fields = value as Record<string, unknown>;
  const among = (keys: string[]) => keys.map((key) => fields[key]).filter((field) => field !== undefined);

  // Without its `action_input`, an action is as likely a line of a log.
  const name = among('action_input' in fields ? ['action'] : NAME_KEYS).find((field) => typeof field === 'string');
  if (name === undefined) return callsIn(among(WRAPPER_KEYS));
  // With a status, it is a line of our own <tool_calls> block. Without, it is data that the user may have asked for.
  if ('result' in fields) return 'status' in fields ? [{ name, args: {}, problem: 'It only tells of a call.' }] : [];
  const [args] = among(ARGUMENT_KEYS);
  if (args === undefined && Object.keys(fields).length > 1) return [];
  return [{ name, ...parseArguments(typeof args === 'string' ? args : JSON.stringify(args ?? {})) }];
}

/** `{"tool": {…}}` as a call, unless it has more keys or holds a result. */
export function keyedCall(json: string, name: string): ReplyCall[] {
  const { [name]: args, ...others } = parseArguments(json).args;
  return isJsonObject(args) && !('result' in args) && Object.keys(others).length === 0 ? [{ name, args }] : [];
}

/** Where the bracket that the text begins with is closed. Undefined if it is not. */
export function endOfBrackets(text: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*(?:"|\\?$)|[[\]{}()]/gs)) {
    if ('[{('.includes(token)) depth += 1;
    else if (']})'.includes(token) && --depth === 0) return index + 1;
  }
  return undefined;
}
