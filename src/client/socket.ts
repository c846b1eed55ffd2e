import { type Client, CloseCode, createClient } from 'graphql-ws/client';
import { backOff } from './back-off.js';
import {
  fromGraphql,
  type GraphqlError,
  hasCode,
  isRetryable,
  TercetClientError,
  unreachable,
} from './client-error.js';
import { authorization, type ClientOptions, endpoint } from './options.js';
import type { AgentEvent } from './types.js';

export interface FollowOptions {
  /** The `seq` of the last event that you have. */
  after?: number;
  /** Ends the loop, without an error. */
  signal?: AbortSignal;
  /** Told when the connection is lost, and when it is back. */
  onConnection?: (online: boolean) => void;
}

export interface EventSource {
  query: string;
  variables: Record<string, unknown>;
  /** Asked when the server ends the subscription, which it also does when it shuts down. */
  isOver(last: AgentEvent | undefined): Promise<boolean> | boolean;
}

const PING_EVERY_MS = 15_000;
const ANSWER_WITHIN_MS = 10_000;

/** One WebSocket for all subscriptions, open only while there is one. */
export class Socket {
  private client: Client | undefined;
  /** Closes for the token since the server last accepted one. The first is an expiry; the second is a refusal. */
  private refusals = 0;

  constructor(private readonly options: ClientOptions) {}

  /** Each event once and in order, over as many connections as that takes. */
  async *follow(source: EventSource, { after = 0, signal, onConnection }: FollowOptions): AsyncGenerator<AgentEvent> {
    let last: AgentEvent | undefined;
    let failures = 0;
    const client = (this.client ??= this.connect());
    const stopListening = client.on('connected', () => onConnection?.(true));
    try {
      while (!signal?.aborted) {
        try {
          for await (const event of this.subscribe(client, source, last?.seq ?? after, signal)) {
            if (event.seq <= (last?.seq ?? after)) continue;
            if (failures > 0) onConnection?.(true);
            failures = 0;
            yield (last = event);
          }
          if (signal?.aborted || (await source.isOver(last))) return;
        } catch (error) {
          if (signal?.aborted) return;
          const expired = hasCode(error, 'UNAUTHENTICATED') && this.refusals === 1;
          if (!expired && !isRetryable(error)) throw error;
          onConnection?.(false);
        }
        await backOff(failures++, signal);
      }
    } finally {
      stopListening();
    }
  }

  private async *subscribe(client: Client, { query, variables }: EventSource, after: number, signal?: AbortSignal) {
    const results = client.iterate<{ event: AgentEvent }>({ query, variables: { ...variables, after } });
    const stop = () => void results.return?.();
    signal?.addEventListener('abort', stop);
    try {
      for await (const { data, errors } of results) {
        if (errors?.[0]) throw fromGraphql(errors[0]);
        if (data && !signal?.aborted) yield data.event;
      }
    } catch (error) {
      throw this.translate(error);
    } finally {
      signal?.removeEventListener('abort', stop);
    }
  }

  private connect(): Client {
    if (!this.options.webSocket && !('WebSocket' in globalThis)) {
      throw new Error('There is no global WebSocket here. Pass the class from the package "ws" as `webSocket`.');
    }
    let silence: ReturnType<typeof setTimeout> | undefined;
    const client = createClient({
      url: endpoint(this.options, '/graphql').replace(/^http/, 'ws'),
      webSocketImpl: this.options.webSocket,
      connectionParams: () => authorization(this.options, this.refusals > 0),
      // graphql-ws would subscribe again from the first cursor, not from the last.
      retryAttempts: 0,
      keepAlive: PING_EVERY_MS,
      connectionAckWaitTimeout: ANSWER_WITHIN_MS,
      on: {
        connected: () => (this.refusals = 0),
        ping: (received) => {
          if (!received) silence = setTimeout(() => client.terminate(), ANSWER_WITHIN_MS);
        },
        message: () => clearTimeout(silence),
        closed: (event) => {
          clearTimeout(silence);
          if (isRefusal(event)) this.refusals++;
        },
      },
    });
    return client;
  }

  /** graphql-ws throws a list of GraphQL errors, a close event, or the socket's own error. */
  private translate(error: unknown): TercetClientError {
    if (error instanceof TercetClientError) return error;
    if (Array.isArray(error)) return fromGraphql(error[0] as GraphqlError);
    if (isRefusal(error)) return new TercetClientError('UNAUTHENTICATED', error.reason || 'The token was refused.');
    return unreachable(this.options.url, error);
  }
}

function isRefusal(event: unknown): event is { code: number; reason: string } {
  const { code } = Object(event) as { code?: CloseCode };
  return code === CloseCode.Unauthorized || code === CloseCode.Forbidden;
}
