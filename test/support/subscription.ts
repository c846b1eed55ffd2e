import { createClient, type SubscribePayload } from 'graphql-ws';
import WebSocket from 'ws';
import { atFileEnd } from './clean-up.js';
import { Refusal } from './refusal.js';
import { until } from './until.js';

type Event = ReturnType<typeof JSON.parse>;

/** One subscription on a socket of its own, which does not reconnect. */
export class Subscription {
  /** What has come so far. */
  readonly events: Event[] = [];
  readonly close: () => Promise<void>;
  private outcome?: { error?: Error };

  constructor(serverUrl: string, authorization: string, payload: SubscribePayload) {
    const client = createClient({
      url: `${serverUrl.replace(/^http/, 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { authorization },
      retryAttempts: 0,
    });
    const fail = (error: unknown) => (this.outcome ??= { error: asError(error) });
    const unsubscribe = client.subscribe(payload, {
      next: ({ data, errors }) => (errors ? fail(errors) : this.events.push(Object.values(data!)[0])),
      error: fail,
      complete: () => (this.outcome ??= {}),
    });
    this.close = async () => {
      unsubscribe();
      await Promise.resolve(client.dispose()).catch(() => undefined);
    };
    atFileEnd(this.close);
  }

  /** The first event of that type, or that passes the test, once it has come. */
  waitFor(match: string | ((event: Event) => unknown)): Promise<Event> {
    const what = () => `${String(match)} among ${this.events.map(({ type }) => type).join(' ')}`;
    return until(
      () => {
        const found = this.events.find(typeof match === 'string' ? ({ type }) => type === match : match);
        if (!found && this.outcome) throw this.outcome.error ?? new Error(`It completed without ${what()}`);
        return found;
      },
      { what },
    );
  }

  /** Every event, once the server has completed it. Rejects if it ended in an error, or the socket closed. */
  async all(): Promise<Event[]> {
    const what = () => `the subscription to complete after ${this.events.map(({ type }) => type).join(' ')}`;
    const { error } = await until(() => this.outcome, { what });
    if (error) throw error;
    return this.events;
  }
}

function asError(error: unknown): Error {
  if (Array.isArray(error)) return new Refusal(error);
  const { code, reason, message } = error as { code?: number; reason?: string; message?: string };
  return Object.assign(new Error(message ?? `The socket closed with ${code}: ${reason}`), { code });
}
