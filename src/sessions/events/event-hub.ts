import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Database, LRUCache, Repeater, Wakeups } from '../../platform/index.js';
import type { LoggedEvent } from './event.js';
import type { Inbox } from './inbox.js';

const POLL_MS = 5000;

/** The sessions that have newer events than their readers know of, or are gone. */
const BEHIND = `
  SELECT id FROM unnest($1::uuid[], $2::float8[]) reader (id, reach)
  WHERE coalesce((SELECT "lastSeq" > reach FROM tercet.session WHERE id = reader.id), true)`;

/** Brings word of committed events to this process's readers, and wakes the other processes. */
@Injectable()
export class EventHub implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly inboxes = new Map<string, Set<Inbox>>();
  /** The last seq that this process has just committed, so that a reader who begins there needs no query. */
  private readonly newest = new LRUCache<string, number>({ max: 1000, ttl: 100 });
  private readonly poll = new Repeater('EventHub', POLL_MS, () => this.findMissed());

  constructor(
    private readonly database: Database,
    private readonly wakeups: Wakeups,
  ) {
    wakeups.on('wake', (sessionId) => this.markStale(sessionId));
    wakeups.on('connected', () => this.poll.now());
  }

  onApplicationBootstrap(): void {
    this.poll.start();
  }

  onApplicationShutdown(): Promise<void> {
    return this.poll.stop();
  }

  /** Only for events that have been committed. */
  announce(sessionId: string, events: LoggedEvent[]): void {
    if (events.length === 0) return;
    this.newest.set(sessionId, Math.max(events.at(-1)!.seq, this.newest.get(sessionId) ?? 0));
    for (const inbox of this.inboxes.get(sessionId) ?? []) inbox.offer(events);
    this.wakeups.wakeOthers(sessionId);
  }

  /** For when the session is gone, or a commit may have landed unannounced. */
  wakeReaders(sessionId: string): void {
    this.markStale(sessionId);
    this.wakeups.wakeOthers(sessionId);
  }

  /** Returns the function that ends it. */
  subscribe(sessionId: string, inbox: Inbox): () => void {
    const inboxes = this.inboxes.get(sessionId) ?? new Set();
    this.inboxes.set(sessionId, inboxes.add(inbox));
    if (this.newest.get(sessionId) === inbox.cursor) inbox.stale = false;
    return () => {
      if (inboxes.delete(inbox) && inboxes.size === 0) this.inboxes.delete(sessionId);
    };
  }

  private markStale(sessionId: string): void {
    // Word of another process's commit can overtake the reply to an earlier one of ours.
    this.newest.set(sessionId, Infinity);
    for (const inbox of this.inboxes.get(sessionId) ?? []) inbox.markStale();
  }

  /** One query for all readers, which finds the wake-ups that were lost. */
  private async findMissed(): Promise<void> {
    if (this.inboxes.size === 0) return;
    const reachOf = (inboxes: Set<Inbox>) =>
      [...inboxes].reduce((least, { reach }) => Math.min(least, reach), Infinity);
    const values = [[...this.inboxes.keys()], [...this.inboxes.values()].map(reachOf)];
    for (const { id } of await this.database.query<{ id: string }>(BEHIND, values)) this.markStale(id);
  }
}
