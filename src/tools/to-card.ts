import { z } from 'zod';
import { beginningOf, messageOf, storableJson } from '../platform/index.js';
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
  const json = serialize(result);
  const bytes = Buffer.byteLength(json);
  if (bytes > maxBytes) {
    throw new ToolFault(`The tool's result has ${bytes} bytes, and limits.toolResultBytes allows ${maxBytes}.`);
  }
  const value = storableJson<unknown>(JSON.parse(json));
  if (!meantAsCard(result)) return jsonCard(value);
  const parsed = cardSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.map((issue) => issue.path.join('.')).join(', ');
  throw new ToolFault(`The tool returned a card in which this is missing or wrong: ${fields}.`);
}

export function jsonCard(data: unknown): Card {
  const text = typeof data === 'string' ? data : JSON.stringify(data);
  const shown = text.length > TEXT_CHARS ? `${beginningOf(text, TEXT_CHARS)}…` : text;
  return card({ type: 'json_card.v1', data, text: shown });
}

function serialize(result: unknown): string {
  let json: string | undefined;
  try {
    json = JSON.stringify(result);
  } catch (error) {
    const reason = messageOf(error).split('\n')[0];
    throw new ToolFault(`The tool's result cannot be written as JSON: ${reason}.`, { cause: error });
  }
  if (json === undefined) throw new ToolFault('The tool returned nothing. It must return a card or a JSON value.');
  return json;
}

// By its shape, since `card` may come from another copy of this package and an action may pass a stored card on.
function meantAsCard(result: unknown): boolean {
  if (typeof result !== 'object' || result === null) return false;
  const fields = Object.keys(cardSchema.shape);
  return fields.every((field) => field in result) && 'version' in result && result.version === 'v1';
}
