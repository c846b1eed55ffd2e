import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Gate } from './gate.js';
import type { ModelRequest } from './request.js';
import { type ChatBody, tokensOf } from './wire.js';

export interface ScriptedCall {
  name: string;
  /** A string is sent as it is, so it can be broken JSON. */
  args?: unknown;
  id?: string;
}

interface HttpError {
  status: number;
  message?: string;
  code?: string;
  headers?: Record<string, string>;
}

interface Stream {
  /** Each string of a list is one chunk. */
  text?: string | (string | Gate)[];
  calls?: ScriptedCall[];
  usage?: { inputTokens: number; outputTokens: number };
  /** The whole stream, instead of the three above. An object is sent as an event, a string or bytes as they are. */
  chunks?: (object | string | Uint8Array | Gate)[];
  /** The wait before each chunk. */
  paceMs?: number;
  /** Instead of finishing the reply: drop the connection, or keep it open and say no more. */
  end?: 'cut' | 'silence';
}

/** A string is the reply's text. */
export type ScriptedReply = string | Stream | { error: HttpError };

export type Script = (request: ModelRequest) => ScriptedReply | undefined | Promise<ScriptedReply | undefined>;

interface Exchange {
  body: ChatBody;
  tokens: number;
  hungUp: AbortSignal;
}

export function sendError(response: ServerResponse, { status, message, code, headers }: HttpError): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ error: { message: message ?? `A scripted ${status}.`, code: code ?? null } }));
}

export async function sendReply(response: ServerResponse, reply: ScriptedReply, exchange: Exchange): Promise<void> {
  const stream = typeof reply === 'string' ? { text: reply } : reply;
  if ('error' in stream) return sendError(response, stream.error);

  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  for (const chunk of stream.chunks ?? chunksOf(stream, exchange)) {
    if (chunk instanceof Gate) {
      await chunk.pass();
      continue;
    }
    if (stream.paceMs) await sleep(stream.paceMs);
    if (exchange.hungUp.aborted) return;
    const raw = typeof chunk === 'string' || chunk instanceof Uint8Array;
    response.write(raw ? chunk : `data: ${JSON.stringify(chunk)}\n\n`);
  }
  if (stream.end === 'cut') response.socket?.destroySoon();
  else if (!stream.end) response.end('data: [DONE]\n\n');
}

function* chunksOf({ text = [], calls = [], usage, end }: Stream, { body, tokens }: Exchange): Iterable<object> {
  const envelope = { id: 'chatcmpl-scripted', object: 'chat.completion.chunk', model: body.model };
  const chunk = (delta: object, finish: string | null = null) => ({
    ...envelope,
    choices: [{ index: 0, delta, finish_reason: finish }],
  });

  let output = '';
  for (const piece of [text].flat()) {
    if (typeof piece === 'string') output += piece;
    yield typeof piece === 'string' ? chunk({ content: piece }) : piece;
  }
  for (const [index, { name, args = {}, id = `call_${randomBytes(8).toString('hex')}` }] of calls.entries()) {
    const json = typeof args === 'string' ? args : JSON.stringify(args);
    output += json;
    yield chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
    yield chunk({ tool_calls: [{ index, function: { arguments: json } }] });
  }
  if (end) return;

  yield chunk({}, calls.length > 0 ? 'tool_calls' : 'stop');
  if (!body.stream_options?.include_usage) return;
  const { inputTokens = tokens, outputTokens = tokensOf(output) } = usage ?? {};
  yield { ...envelope, choices: [], usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens } };
}
