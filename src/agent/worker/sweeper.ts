import { Injectable } from '@nestjs/common';
import { Database, Repeater, Settings } from '../../platform/index.js';
import type { Run } from '../../sessions/index.js';
import { SessionLock } from '../commands/session-lock.js';
import { expireWaits } from '../waits/waits.js';
import { killOrphanedTransactions } from './leases.js';
import { type RunJob, RunQueue } from './run-queue.js';

// A run that has only just been queued is left to whoever queued it.
const UNATTENDED = `
  SELECT id, epoch, status = 'RUNNING' OR "leaseUntil" IS NOT NULL AS begun FROM tercet.run
  WHERE status IN ('QUEUED', 'RUNNING')
    AND ("leaseUntil" <= now() OR "leaseUntil" IS NULL AND "queuedAt" < $1)
    AND id = (SELECT queue[1] FROM tercet.session WHERE id = run."sessionId")
  ORDER BY begun DESC, "queuedAt" LIMIT $2`;

const OVERDUE = `SELECT id, "sessionId" FROM tercet.run WHERE "pauseEndsAt" <= $1 ORDER BY "pauseEndsAt" LIMIT 100`;

/** Finds from the rows what should be happening and is not. Every worker has one, and they may overlap freely. */
@Injectable()
export class Sweeper {
  private readonly intervalMs: number;
  // Apart, so that a queue that is unavailable or a session that is locked does not hold up the rest.
  private readonly chores: Repeater[];

  constructor(
    private readonly database: Database,
    private readonly queue: RunQueue,
    private readonly lock: SessionLock,
    private readonly settings: Settings,
  ) {
    this.intervalMs = Math.min(1000, Math.max(settings.leaseMs / 10, 200));
    this.chores = [
      () => killOrphanedTransactions(database, settings.leaseMs),
      () => this.queueUnattended(),
      () => this.expirePauses(),
    ].map((chore) => new Repeater(Sweeper.name, this.intervalMs, chore));
  }

  start(): void {
    for (const chore of this.chores) chore.start();
  }

  stop(): void {
    for (const chore of this.chores) void chore.stop();
  }

  private async queueUnattended(): Promise<void> {
    const runs = await this.database.query<RunJob & { begun: boolean }>(UNATTENDED, [
      new Date(Date.now() - this.intervalMs),
      Math.max(this.settings.concurrency, 200),
    ]);
    await Promise.all(runs.map((run) => this.queue.add(run, { first: run.begun })));
  }

  private async expirePauses(): Promise<void> {
    const failures: unknown[] = [];
    for (const run of await this.database.query<Pick<Run, 'id' | 'sessionId'>>(OVERDUE, [new Date()])) {
      await this.lock.changeRun(run, expireWaits).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }
}
