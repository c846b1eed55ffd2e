import { Injectable } from '@nestjs/common';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { badInput, Database, DatabaseFault, TercetError } from '../../platform/index.js';
import { hasEnded, type Run } from '../entities/run.entity.js';
import { EventHub } from './event-hub.js';
import { endsRun, type LoggedEvent } from './event.js';
import { Inbox } from './inbox.js';
import { readEvents } from './read-events.js';

const RETRY_MS = 500;

/** Replays a log from a cursor and then follows it. Pages are pulled, so a slow reader costs no memory. */
@Injectable()
export class EventReader {
  constructor(
    private readonly database: Database,
    private readonly hub: EventHub,
  ) {}

  /** Ends when the session is deleted or the signal aborts. */
  async *followSession(sessionId: string, after: number, signal: AbortSignal): AsyncGenerator<LoggedEvent[]> {
    const inbox = new Inbox(after);
    const wake = () => inbox.markStale();
    // Subscribe before reading: an event committed between the two would otherwise wait for the poll.
    const unsubscribe = this.hub.subscribe(sessionId, inbox);
    signal.addEventListener('abort', wake);
    try {
      while (!signal.aborted) {
        const events = await this.next(sessionId, inbox);
        if (!events) return;
        inbox.cursor = events.at(-1)?.seq ?? inbox.cursor;
        if (events.length > 0) yield events;
      }
    } finally {
      signal.removeEventListener('abort', wake);
      unsubscribe();
    }
  }

  /** Goes on across pauses, and ends with the run. The caller has checked who may see `run`. */
  async *followRun(run: Run, after: number, signal: AbortSignal): AsyncGenerator<LoggedEvent[]> {
    const ended = hasEnded(run);
    if (ended && after >= run.lastSeq) return;
    // An end at or before `lastSeq`, in a run that has not ended, is a failure that was retried.
    const isLast = ({ seq, body }: LoggedEvent) => (ended ? seq >= run.lastSeq : seq > run.lastSeq && endsRun(body));

    for await (const page of this.followSession(run.sessionId, Math.max(after, run.firstSeq - 1), signal)) {
      const events = page.filter((event) => event.runId === run.id);
      const last = events.findIndex(isLast);
      if (events.length > 0) yield last < 0 ? events : events.slice(0, last + 1);
      if (last >= 0) return;
    }
  }

  /** Some events, or none after a wait, or undefined when the session is gone. */
  private async next(sessionId: string, inbox: Inbox): Promise<LoggedEvent[] | undefined> {
    const handed = inbox.take();
    if (handed.length > 0) return handed;
    if (!inbox.stale) return inbox.changed().then(() => []);

    inbox.stale = false;
    try {
      const page = await readEvents(this.database, sessionId, inbox.cursor);
      if (!page) return undefined;
      if (inbox.cursor > page.lastSeq)
        throw badInput(`The cursor is ${inbox.cursor}, but the newest event is ${page.lastSeq}.`);
      if (page.removedThrough) throw cursorExpired(inbox.cursor, page.removedThrough);
      if ((page.events.at(-1)?.seq ?? page.lastSeq) < page.lastSeq) {
        inbox.stale = true;
        await nextTurn();
      }
      return page.events;
    } catch (error) {
      if (!(error instanceof DatabaseFault)) throw error;
      inbox.stale = true;
      return sleep(RETRY_MS, []);
    }
  }
}

function cursorExpired(cursor: number, removedThrough: number): TercetError {
  return new TercetError(
    'CURSOR_EXPIRED',
    `Events ${cursor + 1} to ${removedThrough} have been removed. Query the session again, and subscribe after its eventCursor.`,
  );
}
