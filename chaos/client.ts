import { setTimeout as sleep } from 'node:timers/promises';
import { managedKey, newKey, use } from '../test/support/fleet/index.js';
import { decide, waitForFollowUp } from '../test/support/company.js';
import type { Server, User } from '../test/support/index.js';
import type { Errand } from './plan.js';

const PATIENCE_MS = 90_000;

interface Event {
  seq: number;
  type: string;
  outcome?: string;
  approvals?: { id: string; status: string }[];
}

interface Deferred {
  sessionId: string;
  toolCalls: { card: { data: { approvalId?: string } } }[];
}

/** A user's app, with one message. As a good client does, it repeats a request that failed and resumes from its cursor. */
export class Client {
  readonly key: string;
  readonly events: Event[] = [];
  /** Set once the message was accepted. */
  runId: string | undefined;
  /** Why it gave up, if it did. */
  failure: unknown;
  private readonly user: User;
  private readonly deadline = Date.now() + PATIENCE_MS;
  private requests = 0;

  constructor(
    readonly errand: Errand,
    private readonly apis: Server[],
  ) {
    this.user = apis[0]!.user();
    this.key = errand.by === 'manager' ? managedKey() : newKey();
  }

  async go(): Promise<void> {
    try {
      const { id } = await this.persist<{ id: string }>((user) =>
        user.send(use(this.errand.tool, this.key), { requestId: this.key }),
      );
      this.runId = id;
      for (let end = await this.followStretch(id); end.outcome === 'INTERRUPT'; end = await this.followStretch(id)) {
        const { approvals = [] } = end;
        // A double click, which reaches both API processes.
        await Promise.all(this.apis.map(() => this.persist((user) => user.approve({ id, approvals }))));
      }
      if (this.errand.by === 'manager') await this.askManagers(id);
    } catch (error) {
      this.failure = error;
    }
  }

  /** Two of them decide at once, and then the user waits to be told. */
  private async askManagers(id: string): Promise<void> {
    const { sessionId, toolCalls } = await this.persist<Deferred>((user) => user.run({ id }));
    const approvalId = toolCalls[0]?.card.data.approvalId;
    if (!approvalId) return;
    const managers = this.apis.map((api) => api.user({ claims: { roles: ['manager'] } }));
    await Promise.all(managers.map((manager) => this.persist((user) => decide(user, { id: approvalId }), manager)));
    await this.persist((user) => waitForFollowUp(user, { sessionId }));
  }

  private followStretch(id: string): Promise<Event> {
    const isEnd = ({ type }: Event) => type === 'RUN_FINISHED' || type === 'RUN_ERROR';
    return this.persist(async (user) => {
      const subscription = user.follow({ id }, this.events.at(-1)?.seq);
      try {
        return (await subscription.waitFor(isEnd)) as Event;
      } finally {
        this.events.push(...(subscription.events as Event[]));
        void subscription.close();
      }
    });
  }

  /** Each try goes to the next API process. */
  private async persist<T>(request: (user: User) => Promise<T>, who = this.user): Promise<T> {
    for (;;) {
      try {
        return await request(who.on(this.apis[this.requests++ % this.apis.length]!));
      } catch (error) {
        const refused = error instanceof Error && 'errors' in error && 'code' in error && error.code !== 'UNAVAILABLE';
        if (refused || Date.now() > this.deadline) throw error;
        await sleep(250);
      }
    }
  }
}
