import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './listen.ts';

export interface Thread {
  threadId: string;
  userId: string;
  onText(this: void, delta: string): void;
}

/** Each resolves once the library has finished the turn: with an id if it has paused for an approval. */
export interface Peer {
  send(thread: Thread, text: string): Promise<string | undefined>;
  approve(thread: Thread, interruptId: string): Promise<string | undefined>;
  /** For a client whose connection broke: the whole answer, by whatever means the library's docs give. */
  recover?(thread: Thread): Promise<unknown>;
}

interface Input {
  threadId: string;
  messages: { content: string }[];
  resume?: { interruptId: string }[];
}

export const POOL_SIZE = 20;

/** As little of AG-UI as the harness reads. It checks no token and no input. */
export function serve(peer: Peer): void {
  listen(createServer((request, response) => void handle(peer, request, response)));
}

async function handle(peer: Peer, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const events = new EventWriter(response.writeHead(200, { 'content-type': 'text/event-stream' }));
  try {
    const { threadId, messages, resume } = (await json(request)) as Input;
    const thread = { threadId, userId: String(request.headers['x-user']), onText: events.text };
    if (request.headers['x-again']) {
      await peer.recover?.(thread);
      return events.end({ type: 'RUN_FINISHED', outcome: { type: 'success' } });
    }
    const id = await (resume?.[0]
      ? peer.approve(thread, resume[0].interruptId)
      : peer.send(thread, messages.at(-1)?.content ?? ''));
    events.end({
      type: 'RUN_FINISHED',
      outcome: id ? { type: 'interrupt', interrupts: [{ id }] } : { type: 'success' },
    });
  } catch (error) {
    events.end({ type: 'RUN_ERROR', message: String(error) });
  }
}

/** Tercet joins deltas that come close together, so a peer is not made to pay for 200 writes either. */
class EventWriter {
  readonly #response: ServerResponse;
  #waiting = '';
  #begun = false;

  constructor(response: ServerResponse) {
    this.#response = response;
  }

  readonly text = (delta: string): void => {
    if (!delta) return;
    if (this.#begun && !this.#waiting) setImmediate(() => this.#flush());
    this.#waiting += delta;
    if (!this.#begun) this.#flush();
    this.#begun = true;
  };

  end(event: object): void {
    this.#flush();
    this.#response.end(`data: ${JSON.stringify(event)}\n\n`);
  }

  #flush(): void {
    if (!this.#waiting) return;
    // Left to itself, Node would hold the first token until the library has worked through every chunk that it has.
    this.#response.cork();
    this.#response.write(`data: ${JSON.stringify({ type: 'TEXT_MESSAGE_CONTENT', delta: this.#waiting })}\n\n`);
    this.#response.uncork();
    this.#waiting = '';
  }
}
