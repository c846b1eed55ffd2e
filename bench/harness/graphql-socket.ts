import { once } from 'node:events';
import WebSocket from 'ws';
import { PATIENCE_MS } from './http.ts';
import type { User } from './user.ts';

export interface GraphqlEvent {
  type: string;
  delta?: string;
}

interface Frame {
  id?: string;
  type: string;
  payload?: { data?: { event: GraphqlEvent } };
}

/** As much of the graphql-ws protocol as one subscription at a time needs. Its field must have the alias `event`. */
export class GraphqlSocket {
  readonly #socket: WebSocket;
  #subscriptions = 0;
  #onFrame: (frame: Frame) => void = () => undefined;

  static async open({ url, headers }: User): Promise<GraphqlSocket> {
    const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await once(socket, 'open', { signal });
    socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: headers.authorization } }));
    await once(socket, 'message', { signal });
    return new GraphqlSocket(socket);
  }

  private constructor(socket: WebSocket) {
    this.#socket = socket
      .on('message', (data: Buffer) => this.#onFrame(JSON.parse(data.toString()) as Frame))
      .on('close', (code) => this.#onFrame({ type: `closed with ${code}` }))
      .on('error', () => undefined);
  }

  get isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  subscribe(query: string, variables: object): void {
    const id = String((this.#subscriptions += 1));
    this.#socket.send(JSON.stringify({ id, type: 'subscribe', payload: { query, variables } }));
  }

  /** The events from now until one of this type. */
  eventsUntil(type: string): Promise<GraphqlEvent[]> {
    const events: GraphqlEvent[] = [];
    const { promise, resolve, reject } = Promise.withResolvers<GraphqlEvent[]>();
    const deadline = setTimeout(() => reject(new Error(`No ${type} came.`)), PATIENCE_MS);
    this.#onFrame = (frame) => {
      if (frame.type === 'complete' && frame.id !== String(this.#subscriptions)) return;
      const event = frame.payload?.data?.event;
      if (!event) return reject(new Error(`Instead of ${type} came ${JSON.stringify(frame)}`));
      events.push(event);
      if (event.type === type) resolve(events);
    };
    return promise.finally(() => clearTimeout(deadline));
  }

  close(): void {
    this.#socket.terminate();
  }
}
