import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { answerOf, question } from '../workload.ts';
import { readEvents } from './http.ts';

export const JWT_SECRET = randomBytes(32).toString('hex');

interface Event {
  type: string;
  delta?: string;
  message?: string;
  outcome?: { type: string; interrupts?: { id: string }[] };
}

/** One request to the AG-UI route. Its times are from just before it was sent. */
export interface Exchange {
  text: string;
  firstTokenMs: number;
  lastEventMs: number;
  outcome?: Event['outcome'];
}

/** The one client, the same for every contender. It sends only the new message, and throws unless all went well. */
export class User {
  readonly url: string;
  readonly headers: { authorization: string; 'x-user': string };

  constructor(url: string, id: string = randomUUID(), tenant?: string) {
    this.url = url;
    this.headers = { authorization: `Bearer ${tokenOf(id, tenant)}`, 'x-user': id };
  }

  async ask(threadId: string = randomUUID(), turn = 1, text = question(turn)): Promise<Exchange> {
    return whole(await this.#run({ threadId, messages: [{ id: randomUUID(), role: 'user', content: text }] }), turn);
  }

  async askUntilPaused(threadId: string, text: string): Promise<Exchange & { interruptId: string }> {
    const exchange = await this.#run({ threadId, messages: [{ id: randomUUID(), role: 'user', content: text }] });
    const interruptId = exchange.outcome?.interrupts?.[0]?.id;
    if (!interruptId) throw new Error(`The run did not pause for approval: ${JSON.stringify(exchange)}`);
    return { ...exchange, interruptId };
  }

  async approve(threadId: string, interruptId: string): Promise<Exchange> {
    const resume = [{ interruptId, status: 'resolved', payload: { approved: true } }];
    return whole(await this.#run({ threadId, messages: [], resume }), 1);
  }

  async #run(input: object): Promise<Exchange> {
    const body = JSON.stringify({ runId: randomUUID(), ...input });
    const exchange: Exchange = { text: '', firstTokenMs: NaN, lastEventMs: NaN };
    const sentAt = performance.now();
    await readEvents(`${this.url}/v1/agent/ag-ui`, body, this.headers, (data) => {
      const event = JSON.parse(data) as Event;
      exchange.lastEventMs = performance.now() - sentAt;
      if (event.type === 'RUN_ERROR') throw new Error(`The run failed: ${event.message}`);
      if (event.type === 'RUN_FINISHED') exchange.outcome = event.outcome;
      if (event.type !== 'TEXT_MESSAGE_CONTENT') return;
      if (!exchange.text) exchange.firstTokenMs = exchange.lastEventMs;
      exchange.text += event.delta;
    });
    return exchange;
  }
}

function whole(exchange: Exchange, turn: number): Exchange {
  if (exchange.outcome?.type === 'success' && exchange.text === answerOf(turn)) return exchange;
  throw new Error(`The answer to turn ${turn} did not arrive whole: ${JSON.stringify(exchange)}`);
}

function tokenOf(sub: string, tenant?: string): string {
  const body = [{ alg: 'HS256' }, { sub, tenant, exp: Math.floor(Date.now() / 1000) + 6 * 3600 }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${body}.${createHmac('sha256', JWT_SECRET).update(body).digest('base64url')}`;
}
