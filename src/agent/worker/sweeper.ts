import { Injectable } from '@nestjs/common';
import { Outbox } from '../../outbox/index.js';
import { Database, DedicatedConnection, Repeater, Settings } from '../../platform/index.js';
import { hasEnded, type Run } from '../../sessions/index.js';
import { SessionLock } from '../commands/session-lock.js';
import { Agents } from '../definitions/agents.js';
import { failRun } from '../transitions/run-endings.js';
import { JobIntake } from './job-intake.js';
import { killOrphanedTransactions } from './leases.js';
import { type RunJob, RunQueue } from './run-queue.js';

// A run that has only just been queued is left to whoever queued it. Each tenant's oldest come first.
const UNATTENDED = `
  SELECT id, epoch, "tenantId", "userId", status = 'RUNNING' OR "leaseUntil" IS NOT NULL AS begun,
    trigger = 'TASK' AND "parentId" IS NOT NULL AS background,
    "expiredLeases" >= 6 OR "expiredLeases" >= 2 AND EXISTS (
      SELECT FROM tercet.tool_call call WHERE (call."sessionId", call.turn, call.status) = (run."sessionId", run.turn, 'RUNNING')
    ) AS suspect
  FROM tercet.run
  WHERE status IN ('QUEUED', 'RUNNING') AND "pauseEndsAt" IS NULL AND agent = ANY ($3)
    AND ("leaseUntil" <= now() OR "leaseUntil" IS NULL AND "queuedAt" < $1)
    AND id = (SELECT queue[1] FROM tercet.session WHERE id = run."sessionId")
  ORDER BY begun DESC, rank() OVER (PARTITION BY "tenantId", CASE "tenantId" WHEN '' THEN "userId" END ORDER BY "queuedAt")
  LIMIT $2`;

// Not one that a worker could still come back for: none that knows its agent has been seen for as long as a deploy takes.
const ORPHANED = `
  SELECT id, "sessionId", epoch FROM tercet.run
  WHERE status IN ('QUEUED', 'RUNNING') AND "queuedAt" < $1 AND "pauseEndsAt" IS NULL AND agent <> ALL ($2)
    AND ("leaseUntil" IS NULL OR "leaseUntil" <= now())
    AND id = (SELECT queue[1] FROM tercet.session WHERE id = run."sessionId")
    AND NOT EXISTS (SELECT FROM tercet.agent_host host WHERE host.agent = run.agent AND "isWorker" AND "seenAt" > $1)
  LIMIT 100`;

const OVERDUE = `SELECT id, "sessionId" FROM tercet.run WHERE "pauseEndsAt" <= $1 ORDER BY "pauseEndsAt" LIMIT 100`;

type RunRef = Pick<Run, 'id' | 'sessionId'>;

/** Finds from the rows what should be happening and is not. Every worker has one, and they may overlap freely. */
@Injectable()
export class Sweeper {
  private readonly intervalMs: number;
  // Apart, so that a queue that is unavailable or a session that is locked does not hold up the rest.
  private readonly chores: Repeater[];
  /** The transactions that are to be ended may hold all of a pooler's connections. */
  private readonly direct: DedicatedConnection | undefined;

  constructor(
    private readonly database: Database,
    private readonly queue: RunQueue,
    private readonly lock: SessionLock,
    private readonly agents: Agents,
    private readonly intake: JobIntake,
    outbox: Outbox,
    private readonly settings: Settings,
  ) {
    this.intervalMs = Math.min(1000, Math.max(settings.leaseMs / 10, 200));
    this.direct = settings.directUrl ? new DedicatedConnection(settings, 'tercet sweeper') : undefined;
    this.chores = [
      () => killOrphanedTransactions(this.direct ?? database, settings.leaseMs),
      () => this.queueUnattended(),
      () => this.expirePauses(),
      () => this.failOrphaned(),
      () => outbox.deliverDue(),
    ].map((chore) => new Repeater(Sweeper.name, this.intervalMs, chore));
  }

  start(): void {
    for (const chore of this.chores) chore.start();
  }

  stop(): void {
    for (const chore of this.chores) void chore.stop();
    this.direct?.close();
  }

  private async queueUnattended(): Promise<void> {
    const runs = await this.database.query<RunJob & { begun: boolean }>(UNATTENDED, [
      new Date(Date.now() - this.intervalMs),
      Math.max(this.settings.concurrency, 200),
      this.agents.names,
    ]);
    await Promise.all(
      runs.filter((run) => !this.intake.isWaiting(run)).map((run) => this.queue.add(run, { first: run.begun })),
    );
  }

  private async expirePauses(): Promise<void> {
    const runs = await this.database.query<RunRef>(OVERDUE, [new Date()]);
    await this.changeEach(runs, (record, session) => session.expire(record));
  }

  private async failOrphaned(): Promise<void> {
    const { deployMs } = this.settings.limits;
    const values = [new Date(Date.now() - deployMs), this.agents.names];
    const runs = await this.database.query<RunRef & RunJob>(ORPHANED, values);
    await this.changeEach(runs, (record) => {
      const { id, epoch, agent } = record.run;
      if (hasEnded(record.run) || !runs.some((seen) => seen.id === id && seen.epoch === epoch)) return;
      const message = `No worker that knows the agent "${agent}" has been running for ${deployMs} ms (limits.deployMs).`;
      failRun(record, { code: 'AGENT_UNAVAILABLE', message });
      record.update({ epoch: epoch + 1 });
    });
  }

  private async changeEach(runs: RunRef[], change: Parameters<SessionLock['changeRun']>[1]): Promise<void> {
    const failures: unknown[] = [];
    for (const run of runs) await this.lock.changeRun(run, change).catch((error: unknown) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  }
}
