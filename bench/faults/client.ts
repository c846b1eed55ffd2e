import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from '../harness/child.ts';
import { readEvents } from '../harness/http.ts';
import { User } from '../harness/user.ts';
import { answerOf, bookingRequest } from '../workload.ts';

const PATIENCE_MS = 45_000;

interface Event {
  type: string;
  delta?: string;
  messages?: { role: string; content?: string }[];
}

/** One user with one request, which a broken connection makes them send again, marked as a repeat. */
export class Client {
  readonly threadId = randomUUID();
  readonly #userId = randomUUID();
  #input: object = {};

  say(text: string): void {
    this.#input = { messages: [{ id: randomUUID(), role: 'user', content: text }] };
  }

  /** Asks for a booking. The request from then on is its approval. */
  async book({ url }: Child): Promise<void> {
    const { interruptId } = await new User(url, this.#userId).askUntilPaused(
      this.threadId,
      bookingRequest(this.threadId),
    );
    this.#input = { messages: [], resume: [{ interruptId, status: 'resolved', payload: { approved: true } }] };
    // The time that a person takes.
    await sleep(500);
  }

  /** Whether the stream ended with the whole answer. */
  async send(
    { url }: Child,
    options: { again?: boolean; signal?: AbortSignal; onText?: () => void } = {},
  ): Promise<boolean> {
    const headers = { ...new User(url, this.#userId).headers, ...(options.again && { 'x-again': 'true' }) };
    const body = JSON.stringify({ runId: randomUUID(), threadId: this.threadId, ...this.#input });
    let text = '';
    const read = (data: string) => {
      const { type, delta = '', messages } = JSON.parse(data) as Event;
      if (type === 'MESSAGES_SNAPSHOT') text = messages?.at(-1)?.content ?? '';
      if (type !== 'TEXT_MESSAGE_CONTENT') return;
      text += delta;
      options.onText?.();
    };
    await readEvents(`${url}/v1/agent/ag-ui`, body, headers, read, options.signal).catch(() => undefined);
    return text.endsWith(answerOf(1));
  }

  /** Tries until it has the answer, or has lost patience. */
  async insist(server: Child): Promise<boolean> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!signal.aborted) {
      if (await this.send(server, { again: true, signal })) return true;
      await sleep(1000);
    }
    return false;
  }
}
