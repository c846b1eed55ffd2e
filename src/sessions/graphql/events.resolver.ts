import { Args, Resolver, Subscription } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { badInput, notFound, type Schema } from '../../platform/index.js';
import { EventReader } from '../events/event-reader.js';
import type { LoggedEvent } from '../events/event.js';
import { RunsService } from '../runs.service.js';
import { SessionsService } from '../sessions.service.js';
import { Loaders } from './loaders.js';
import { toAgentEvent } from './to-agent-event.js';

const AS_YIELDED = { resolve: (event: unknown) => event };

@Resolver()
export class EventsResolver {
  constructor(
    private readonly sessions: SessionsService,
    private readonly runs: RunsService,
    private readonly reader: EventReader,
    private readonly loaders: Loaders,
  ) {}

  @Subscription('runEvents', AS_YIELDED)
  async runEvents(
    @CurrentCaller() caller: Caller,
    @Args() { runId, after }: Required<Schema.SubscriptionRunEventsArgs>,
  ): Promise<AsyncIterable<object>> {
    checkCursor(after);
    const run = await this.runs.get(caller, runId);
    return this.oneByOne((signal) => this.reader.followRun(run, after, signal));
  }

  @Subscription('sessionEvents', AS_YIELDED)
  async sessionEvents(
    @CurrentCaller() caller: Caller,
    @Args() { sessionId, after }: Schema.SubscriptionSessionEventsArgs,
  ): Promise<AsyncIterable<object>> {
    checkCursor(after ?? 0);
    const session = await this.sessions.find(caller, sessionId);
    if (!session) throw notFound('session', sessionId);
    const cursor = after ?? (await this.sessions.eventCursorOf(session));
    return this.oneByOne((signal) => this.reader.followSession(session.id, cursor, signal));
  }

  private oneByOne(follow: (signal: AbortSignal) => AsyncIterable<LoggedEvent[]>): AsyncIterableIterator<object> {
    const { loaders } = this;
    const unsubscribed = new AbortController();
    const events = (async function* () {
      for await (const page of follow(unsubscribed.signal))
        for (const event of page) yield toAgentEvent(event, loaders);
    })();
    return {
      next: () => events.next(),
      // A generator's own `return` waits behind a pending `next`, which on a quiet session would be for ever.
      return() {
        unsubscribed.abort(null);
        return events.return();
      },
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }
}

function checkCursor(after: number): void {
  if (after < 0) throw badInput(`after must be 0 or the seq of an event, but is ${after}.`);
}
