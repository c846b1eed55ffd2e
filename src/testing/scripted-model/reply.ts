import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Gate } from './gate.js';
import type { ModelRequest } from './request.js';
import type { Draft, Route } from './route.js';
import { tokensIn, tokensOf } from './wire.js';

export interface ScriptedCall {
  name: string;
  /** A string is sent as it is, so it can be broken JSON. */
  args?: unknown;
  id?: string;
}

export interface HttpError {
  status: number;
  message?: string;
  code?: string;
  headers?: Record<string, string>;
}

interface Stream {
  /** Each string of a list is one chunk. */
  text?: string | (string | Gate)[];
  calls?: ScriptedCall[];
  /** Comes first. Responses and Messages sign it, and refuse it if it comes back changed or out of place. */
  reasoning?: string;
  /** Ends the reply as the length limit does. */
  truncated?: boolean;
  usage?: Draft['usage'];
  /** The whole stream, instead of all the above. An object is sent as an event, a string or bytes as they are. */
  chunks?: (object | string | Uint8Array | Gate)[];
  /** The wait before each chunk. */
  paceMs?: number;
  /** Instead of finishing the reply: drop the connection, or keep it open and say no more. */
  end?: 'cut' | 'silence';
}

/** A string is the reply's text. */
export type ScriptedReply = string | Stream | { error: HttpError };

export type Script = (request: ModelRequest) => ScriptedReply | undefined | Promise<ScriptedReply | undefined>;

export function sendError(response: ServerResponse, error: HttpError, route?: Route): void {
  const { status, message = `A scripted ${status}.`, code, headers } = error;
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(route?.errorBody?.(status, message) ?? { error: { message, code: code ?? null } }));
}

export async function sendReply(
  response: ServerResponse,
  reply: ScriptedReply,
  route: Route,
  hungUp: AbortSignal,
): Promise<void> {
  const stream = typeof reply === 'string' ? { text: reply } : reply;
  if ('error' in stream) return sendError(response, stream.error, route);

  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  for (const chunk of stream.chunks ?? route.events(draftOf(stream, route))) {
    if (chunk instanceof Gate) {
      await chunk.pass();
      continue;
    }
    if (stream.paceMs) await sleep(stream.paceMs);
    if (hungUp.aborted) return;
    response.write(typeof chunk === 'string' || chunk instanceof Uint8Array ? chunk : eventOf(chunk, route));
  }
  if (stream.end === 'cut') response.socket?.destroySoon();
  else if (!stream.end) response.end(route.api === 'chat' ? 'data: [DONE]\n\n' : '');
}

function eventOf(event: { type?: string }, { api }: Route): string {
  return `${api !== 'chat' && event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}

function draftOf({ text = [], calls = [], reasoning, truncated = false, usage, end }: Stream, route: Route): Draft {
  const pieces = [text].flat();
  const made = calls.map(({ name, args = {}, id = `call_${randomBytes(8).toString('hex')}` }) => ({
    id,
    name,
    json: typeof args === 'string' ? args : JSON.stringify(args),
  }));
  const wholeText = pieces.filter((piece) => typeof piece === 'string').join('');
  return {
    reasoning,
    pieces,
    text: wholeText,
    calls: made,
    ending: end ? undefined : truncated ? 'length' : 'stop',
    usage: usage ?? {
      inputTokens: tokensIn(route.asChat()),
      outputTokens: tokensOf(wholeText + made.map(({ json }) => json).join('')),
    },
  };
}
