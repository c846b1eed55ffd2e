import { nestsTooDeeply, parseLossless, storableJson } from '../platform/index.js';
import { isJsonObject } from '../platform/json-schema/index.js';
import type { ReplyCall } from './chat.js';

const NOT_AN_OBJECT = 'The arguments were not one valid JSON object, so the call was not run. Send it again.';
const TOO_DEEP = 'The arguments were nested too deeply, so the call was not run.';

/** The one place where the text of a model's arguments becomes a value. No number is rounded: a long one becomes a string. */
export function parseArguments(json: string): Pick<ReplyCall, 'args' | 'problem'> {
  const once = json.trim() ? read(json) : null;
  // Some gateways encode the arguments a second time.
  const value = typeof once === 'string' ? read(once) : once;
  if (value === null) return { args: {} };
  if (!isJsonObject(value)) return { args: {}, problem: NOT_AN_OBJECT };
  return nestsTooDeeply(value) ? { args: {}, problem: TOO_DEEP } : { args: storableJson(value) };
}

function read(json: string): unknown {
  try {
    return parseLossless(json);
  } catch {
    return undefined;
  }
}
