import { storableJson } from '../platform/index.js';
import type { ReplyCall } from './chat.js';

const NOT_AN_OBJECT = 'The arguments were not one valid JSON object, so the call was not run. Send it again.';

/** The one place where the text of a model's arguments becomes a value. */
export function parseArguments(json: string): Pick<ReplyCall, 'args' | 'problem'> {
  try {
    const value: unknown = json.trim() ? (JSON.parse(json) ?? {}) : {};
    if (typeof value === 'object' && !Array.isArray(value)) return { args: storableJson(value) as ReplyCall['args'] };
  } catch {
    // Refused below.
  }
  return { args: {}, problem: NOT_AN_OBJECT };
}
