import { createParser } from 'eventsource-parser';
import { atFileEnd } from './clean-up.js';
import { faultsOfEvent } from './invariants/ag-ui-event.js';
import { until } from './until.js';
import type { User } from './user.js';

type Event = ReturnType<typeof JSON.parse>;

/** Server-sent events as they come. Each is checked against AG-UI's schemas. */
export class EventStream {
  readonly events: Event[] = [];
  /** The `id` of each event. */
  readonly ids: number[] = [];
  private ended = false;
  private failure: unknown;

  /** A GET, or with a body a POST. Rejects with the problem document if it is refused. */
  static async open(url: string, user: User, { body, headers }: { body?: object; headers?: object } = {}) {
    const connection = new AbortController();
    atFileEnd(() => connection.abort());
    const response = await fetch(url, {
      headers: { authorization: `Bearer ${user.token}`, 'content-type': 'application/json', ...headers },
      signal: connection.signal,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (response.ok) return new EventStream(response, () => connection.abort());
    const problem = await response.json();
    throw Object.assign(new Error(problem.detail), problem);
  }

  constructor(
    readonly response: Response,
    readonly close = () => {},
  ) {
    void this.read()
      .catch((error) => (this.failure = error))
      .finally(() => (this.ended = true));
  }

  get types(): string[] {
    return this.events.map(({ type }) => type);
  }

  get text(): string {
    return this.events.map(({ type, delta }) => (type === 'TEXT_MESSAGE_CONTENT' ? delta : '')).join('');
  }

  waitFor(type: string): Promise<Event> {
    const what = () => `${type} among ${this.types.join(' ')}`;
    return until(
      () => {
        const found = this.events.find((event) => event.type === type);
        if (!found && this.ended) throw this.failure ?? new Error(`It ended without ${what()}`);
        return found;
      },
      { what },
    );
  }

  /** Resolves when the server has ended it. */
  async end(): Promise<this> {
    await until(() => this.ended, { what: () => `the stream to end after ${this.types.join(' ')}` });
    if (this.failure) throw this.failure;
    return this;
  }

  private async read(): Promise<void> {
    const parser = createParser({
      onEvent: ({ id, data }) => {
        const event = JSON.parse(data);
        const faults = faultsOfEvent(event);
        if (faults.length > 0) throw new Error(faults.join('\n'));
        this.events.push(event);
        if (id) this.ids.push(Number(id));
      },
    });
    for await (const text of this.response.body?.pipeThrough(new TextDecoderStream()) ?? []) parser.feed(text);
  }
}
