import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Gate } from './gate.js';
import type { ChatBody } from './wire.js';

/** One request, by the rules of the API that it came by. */
export interface Route {
  readonly api: 'chat' | 'responses' | 'anthropic';
  readonly sent: Record<string, unknown>;
  /** A client has only these words to tell the two faults from others. */
  readonly wording: { noSuchModel(model: string): string; overflow(tokens: number, window: number): string };
  /** What this API in particular would refuse. A string is the message of a 400. */
  fault(headers: IncomingHttpHeaders): string | Refusal | undefined;
  /** Scripts read this one shape. */
  asChat(): ChatBody;
  /** The stream's events, with the reply's gates among them. */
  events(reply: Draft): Iterable<object>;
  /** By default OpenAI's. */
  errorBody?(status: number, message: string): object;
}

export interface Refusal {
  status: number;
  message: string;
  code?: string;
}

/** A scripted reply, with all its defaults filled in. */
export interface Draft {
  reasoning: string | undefined;
  pieces: (string | Gate)[];
  text: string;
  calls: { id: string; name: string; json: string }[];
  /** There is none if the stream is to break off. */
  ending: 'stop' | 'length' | undefined;
  /** Input includes cached input, and output includes reasoning. */
  usage: { inputTokens: number; outputTokens: number; cachedInputTokens?: number; reasoningTokens?: number };
}

/** Stands in for a provider's signature. It keeps no state, so another server, or a later one, accepts it too. */
export function signatureOf(...signed: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(signed)).digest('base64');
}
