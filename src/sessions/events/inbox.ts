import type { LoggedEvent } from './event.js';

/** Past this a reader has fallen behind, and goes back to the log. */
const CAPACITY = 64;

/** One reader's place in a session's log, and the few events that it was handed and has not yet taken. */
export class Inbox {
  /** The log may hold events that were not handed over. */
  stale = true;
  private events: LoggedEvent[] = [];
  private wake: (() => void) | undefined;

  constructor(public cursor: number) {}

  /** The newest seq that the reader has or will get without a query. */
  get reach(): number {
    return this.events.at(-1)?.seq ?? this.cursor;
  }

  offer(events: LoggedEvent[]): void {
    const fits = !this.stale && events[0]?.seq === this.reach + 1 && this.events.length < CAPACITY;
    if (fits) this.events.push(...events);
    else this.stale = true;
    this.wake?.();
  }

  markStale(): void {
    this.stale = true;
    this.wake?.();
  }

  take(): LoggedEvent[] {
    const fresh = this.events.filter((event) => event.seq > this.cursor);
    this.events = [];
    // A query made meanwhile may have moved the cursor. What does not follow from it directly is read from the log.
    if (fresh[0] && fresh[0].seq !== this.cursor + 1) {
      this.stale = true;
      return [];
    }
    return fresh;
  }

  changed(): Promise<void> {
    return new Promise((resolve) => (this.wake = resolve));
  }
}
