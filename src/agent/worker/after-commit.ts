import { Injectable } from '@nestjs/common';
import { Outbox } from '../../outbox/index.js';
import { Wakeups } from '../../platform/index.js';
import { type Committed, EventHub, isTask } from '../../sessions/index.js';
import { RunQueue } from './run-queue.js';
import { RunWatch } from './run-watch.js';

/** What follows a commit. All of it is only for speed: polls and the sweeper find whatever a crash leaves undone here. */
@Injectable()
export class AfterCommit {
  constructor(
    private readonly hub: EventHub,
    private readonly queue: RunQueue,
    private readonly wakeups: Wakeups,
    private readonly watch: RunWatch,
    private readonly outbox: Outbox,
  ) {}

  deliver(committed: Committed): void {
    const { run, events, due } = committed;
    if (due) this.queue.dispatch({ ...due, background: isTask(run) || undefined });
    this.hub.announce(run.sessionId, events);
    if (run.status === 'CANCELLED') this.stopWorkOn(run.id);
    this.outbox.hurry(committed.deliveries ?? []);
    this.watch.emit('committed', committed);
  }

  /** Whichever worker holds the run lets go of it now, and not at its next heartbeat. */
  stopWorkOn(runId: string): void {
    this.wakeups.emit('wake', runId);
    this.wakeups.wakeOthers(runId);
  }
}
