import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { ChatRoute } from './scripted-model/chat-route.js';
import { MessagesRoute } from './scripted-model/messages-route.js';
import { refusalOf, type ScriptedModelOptions } from './scripted-model/refusal.js';
import { type Script, type ScriptedReply, sendError, sendReply } from './scripted-model/reply.js';
import { type ModelRequest, viewOf } from './scripted-model/request.js';
import { ResponsesRoute } from './scripted-model/responses-route.js';
import type { Refusal, Route } from './scripted-model/route.js';
import { play, type ScriptedTurn } from './scripted-model/turn.js';

export { Gate } from './scripted-model/gate.js';
export type { ScriptedModelOptions } from './scripted-model/refusal.js';
export type { Script, ScriptedCall, ScriptedReply } from './scripted-model/reply.js';
export type { ModelRequest, SeenResult } from './scripted-model/request.js';
export type { ScriptedTurn } from './scripted-model/turn.js';

/** A user's message that contains the string, or matches the pattern; or any request that passes the test. */
export type RequestMatch = string | RegExp | ((request: ModelRequest) => boolean);

const ROUTES = { '/chat/completions': ChatRoute, '/responses': ResponsesRoute, '/v1/messages': MessagesRoute };

/**
 * A model server on loopback that says what a test tells it to, and refuses what real providers refuse. It speaks Chat
 * Completions, Responses and Messages, from the same scripts.
 * A reply depends on the request alone, so one server can serve concurrent runs and retries after a crash.
 *
 * ```ts
 * const model = await ScriptedModel.start();
 * model.when('Send invoice 7', { calls: [{ name: 'send_invoice', args: { id: '7' } }], answer: 'Sent.' });
 * model.when('flaky', ({ attempt }) => (attempt === 1 ? { error: { status: 503 } } : 'Back again.'));
 * ```
 *
 * Anything else is plain chat, answered with `You said: ` and the user's text.
 */
export class ScriptedModel {
  /** The requests that it accepted, oldest first. */
  readonly requests: ModelRequest[] = [];
  /** Why it refused each of the others. */
  readonly refusals: string[] = [];

  private readonly rules: { match: RequestMatch; script: Script }[] = [];
  private readonly attempts = new Map<string, number>();
  private readonly arrivals = new EventEmitter().setMaxListeners(0);
  private readonly server = createServer({ keepAliveTimeout: 60_000 }, (incoming, response) => {
    this.serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendError(response, { status: 400, message: `The scripted model could not reply: ${String(error)}` });
    });
  });

  private constructor(private readonly options: ScriptedModelOptions) {}

  static async start(options: ScriptedModelOptions = {}): Promise<ScriptedModel> {
    const model = new ScriptedModel(options);
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  /** The base URL, ending in `/v1`. */
  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  /** The variables that point Tercet at this server. */
  get env(): Record<string, string> {
    return {
      OPENAI_BASE_URL: this.url,
      OPENAI_API_KEY: this.options.apiKey ?? 'scripted-key',
      ANTHROPIC_BASE_URL: this.url,
      ANTHROPIC_API_KEY: this.options.apiKey ?? 'scripted-key',
      TERCET_MODEL: this.options.models?.[0] ?? 'scripted',
    };
  }

  /** Adds a rule. The newest is asked first; a function that returns nothing leaves the request to older ones. */
  when(match: RequestMatch, script: ScriptedTurn | Script): this {
    this.rules.unshift({ match, script: typeof script === 'function' ? script : (request) => play(script, request) });
    return this;
  }

  requestsFor(match: RequestMatch): ModelRequest[] {
    return this.requests.filter((request) => matches(match, request));
  }

  /** The first such request, once it has come. */
  async waitForRequest(match: RequestMatch): Promise<ModelRequest> {
    for (;;) {
      const found = this.requests.find((request) => matches(match, request));
      if (found) return found;
      await once(this.arrivals, 'request');
    }
  }

  async stop(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const hungUp = new AbortController();
    response.on('close', () => response.writableFinished || hungUp.abort());
    const json = await readText(incoming);
    const route = routeOf(incoming, json);
    if (!route)
      return this.refuse(response, { status: 404, message: `There is no route ${incoming.method} ${incoming.url}.` });
    const refusal = refusalOf(incoming.headers, route, this.options);
    if (refusal) return this.refuse(response, refusal, route);

    const request = viewOf(incoming, route, this.countAttempt(json), hungUp.signal);
    this.requests.push(request);
    this.arrivals.emit('request');
    await sendReply(response, await this.replyTo(request), route, hungUp.signal);
  }

  private refuse(response: ServerResponse, refusal: Refusal, route?: Route): void {
    this.refusals.push(refusal.message);
    sendError(response, refusal, route);
  }

  private countAttempt(json: string): number {
    const key = createHash('sha1').update(json).digest('base64');
    const attempt = (this.attempts.get(key) ?? 0) + 1;
    this.attempts.set(key, attempt);
    return attempt;
  }

  private async replyTo(request: ModelRequest): Promise<ScriptedReply> {
    for (const { match, script } of this.rules) {
      const reply = matches(match, request) ? await script(request) : undefined;
      if (reply !== undefined) return reply;
    }
    if (request.stage === 'title') return 'A title';
    return request.stage === 'summary' ? 'A summary of the earlier turns.' : `You said: ${request.text}`;
  }
}

function routeOf({ method, url = '' }: IncomingMessage, json: string): Route | undefined {
  const found = Object.entries(ROUTES).find(([ending]) => url.split('?')[0]!.endsWith(ending));
  return found && method === 'POST' ? new found[1](JSON.parse(json) as never) : undefined;
}

function matches(match: RequestMatch, request: ModelRequest): boolean {
  if (typeof match === 'function') return match(request);
  if (request.stage === 'summary' || request.stage === 'title') return false;
  return typeof match === 'string' ? request.text.includes(match) : request.text.search(match) >= 0;
}
