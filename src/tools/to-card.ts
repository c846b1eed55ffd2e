import { types } from 'node:util';
import { z } from 'zod';
import { shortened, storableJson } from '../platform/index.js';
import { asError } from './as-error.js';
import { type Card, card } from './card.js';
import { ToolFault } from './tool-error.js';

const TEXT_CHARS = 500;

const cardSchema = z.object({
  type: z.string().min(1),
  version: z.literal('v1'),
  data: z.unknown().refine((data) => data !== undefined, 'missing'),
  actions: z.array(z.object({ key: z.string().min(1), label: z.string(), url: z.string().optional() })),
  text: z.string(),
});

/** Whatever a tool returned, as a card that Postgres can store. */
export function toCard(result: unknown, maxBytes: number): Card {
  if (result === undefined) return { ...jsonCard({ done: true }), text: 'Done.' };
  const json = serialize(result);
  const bytes = Buffer.byteLength(json);
  if (bytes > maxBytes) {
    throw new ToolFault(`The tool's result has ${bytes} bytes, and limits.toolResultBytes allows ${maxBytes}.`);
  }
  const value = storableJson<unknown>(JSON.parse(json));
  if (!meantAsCard(result)) return jsonCard(value);

  const parsed = cardSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.slice(0, 10).map((issue) => issue.path.join('.'));
  throw new ToolFault(`The tool returned a card in which this is missing or wrong: ${fields.join(', ')}.`);
}

export function jsonCard(data: unknown): Card {
  const text = typeof data === 'string' ? data : JSON.stringify(data);
  const shown = shortened(text, TEXT_CHARS);
  return card({ type: 'json_card.v1', data, text: shown });
}

export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function serialize(result: unknown): string {
  let json: string | undefined;
  try {
    json = JSON.stringify(result, asJson);
  } catch (error) {
    const reason = asError(error).message.split('\n')[0];
    throw new ToolFault(`The tool's result cannot be written as JSON: ${reason}.`, { cause: error });
  }
  if (json === undefined) throw new ToolFault(`The tool returned a ${typeof result}, which is no card or JSON value.`);
  return json;
}

/** `JSON.stringify` throws on a BigInt, and writes a Map or a Set as `{}`. */
function asJson(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object') return value;
  if (types.isSet(value)) return [...value];
  if (!types.isMap(value)) return value;
  return [...value.keys()].some((key) => typeof key === 'object') ? [...value] : Object.fromEntries(value);
}

// By its shape, since `card` may come from another copy of this package and an action may pass a stored card on.
function meantAsCard(result: unknown): boolean {
  if (typeof result !== 'object' || result === null) return false;
  const fields = Object.keys(cardSchema.shape);
  return fields.every((field) => field in result) && 'version' in result && result.version === 'v1';
}
