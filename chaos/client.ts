import { setTimeout as sleep } from 'node:timers/promises';
import type { Server, User } from '../test/support/index.js';

const PATIENCE_MS = 180_000;

const FIELDS = `seq type runId
  ... on ToolCallResult { card { data } }
  ... on RunFinished { outcome approvals { id status } }`;
const FOLLOW = `subscription ($id: ID!, $after: Int!) { sessionEvents(sessionId: $id, after: $after) { ${FIELDS} } }`;

export interface Event {
  seq: number;
  type: string;
  runId: string;
  outcome?: string;
  approvals?: { id: string; status: string }[];
  card?: { data: { approvalId?: string } };
}

/** A session as one client has seen it. */
export interface Followed {
  sessionId: string;
  events: Event[];
}

const isEnd = ({ type }: Event) => type === 'RUN_FINISHED' || type === 'RUN_ERROR';

/** A user's app. As a good client does, it repeats a request that failed and resumes from its cursor. */
export class Client {
  readonly user: User;
  private readonly deadline = Date.now() + PATIENCE_MS;

  constructor(
    private readonly apis: Server[],
    private requests: number,
  ) {
    this.user = apis[0]!.user();
  }

  /** Each try goes to the next API process. */
  async persist<T>(request: (user: User, api: Server) => Promise<T>, who = this.user): Promise<T> {
    for (;;) {
      try {
        const api = this.apis[this.requests++ % this.apis.length]!;
        return await request(who.on(api), api);
      } catch (error) {
        const refused = error instanceof Error && 'errors' in error && 'code' in error && error.code !== 'UNAVAILABLE';
        if (refused || Date.now() > this.deadline) throw error;
        await sleep(250);
      }
    }
  }

  /** A double click, which reaches both API processes. */
  twice<T>(request: (user: User, api: Server) => Promise<T>, who: () => User = () => this.user): Promise<T[]> {
    return Promise.all(this.apis.map(() => this.persist(request, who())));
  }

  /** Reads on, over a new socket, up to the next event that pauses or ends a run. */
  nextStop({ sessionId, events }: Followed): Promise<Event> {
    return this.persist(async (user) => {
      const subscription = user.subscribe(FOLLOW, { id: sessionId, after: events.at(-1)?.seq ?? 0 });
      try {
        return (await subscription.waitFor(isEnd)) as Event;
      } finally {
        const seen = subscription.events as Event[];
        events.push(...seen.slice(0, seen.findIndex(isEnd) + 1 || undefined));
        void subscription.close();
      }
    });
  }
}
