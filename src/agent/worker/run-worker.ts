import { Inject, Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Worker } from 'bullmq';
import {
  Database,
  isDatabaseFault,
  messageOf,
  Settings,
  startWorker,
  within,
  withLogFields,
} from '../../platform/index.js';
import { EventHub, hasEnded, isOpen } from '../../sessions/index.js';
import { ToolRegistry } from '../../tools/index.js';
import { SessionLock } from '../commands/session-lock.js';
import { ContextBuilder } from '../context/context-builder.js';
import { Summarizer } from '../context/summary/summarizer.js';
import type { SummaryJob } from '../context/summary/summary-plan.js';
import { RunLoop } from '../loop/run-loop.js';
import { STAGES, type Stages } from '../stages/stage.js';
import { failRun } from '../transitions/endings.js';
import { FaultPoints } from './fault-points.js';
import { Heartbeat } from './heartbeat.js';
import { HeldRun, RunLost, type Surroundings } from './held-run.js';
import { releaseRun, takeRun } from './leases.js';
import { Outbox } from './outbox.js';
import { type RunJob, RunQueue } from './run-queue.js';
import { RunWatch } from './run-watch.js';
import { Sweeper } from './sweeper.js';
import { TextFlusher } from './text-flusher.js';

const TOOL_GRACE_MS = 20_000;
const LAST_WRITES_MS = 1500;

/** This worker is shutting down, and another goes on with the run. */
class Handover extends Error {}

/** Takes due runs from the queue and holds each until it pauses, ends, or has to be given up. */
@Injectable()
export class RunWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(RunWorker.name);
  private readonly around: Surroundings;
  private readonly jobs = new Set<Promise<void>>();
  private worker: Worker<RunJob | SummaryJob> | undefined;
  private stopping = false;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly queue: RunQueue,
    private readonly loop: RunLoop,
    private readonly heartbeat: Heartbeat,
    private readonly sweeper: Sweeper,
    private readonly lock: SessionLock,
    private readonly hub: EventHub,
    private readonly context: ContextBuilder,
    private readonly summarizer: Summarizer,
    private readonly watch: RunWatch,
    private readonly registry: ToolRegistry,
    @Inject(STAGES) private readonly stages: Stages,
    outbox: Outbox,
    flusher: TextFlusher,
    faultPoints: FaultPoints,
  ) {
    this.around = { database, outbox, flusher, faultPoints, leaseMs: settings.leaseMs };
  }

  onApplicationBootstrap(): void {
    if (this.settings.role === 'api') return;
    this.heartbeat.start();
    this.sweeper.start();
    this.worker = startWorker(this.queue.queue, this.settings, (job) => {
      if ('newestTurn' in job) return this.summarizer.work(job);
      const work = withLogFields({ runId: job.id }, () => this.work(job)).finally(() => this.jobs.delete(work));
      this.jobs.add(work);
      return work;
    });
  }

  /** Hands every run over at once, except that a tool under way may finish first. */
  async onModuleDestroy(): Promise<void> {
    if (!this.worker) return;
    this.stopping = true;
    this.sweeper.stop();
    this.summarizer.stop();
    const closed = this.worker.close().catch(() => undefined);
    for (const run of this.heartbeat.runs) run.interrupt(new Handover());
    await within(TOOL_GRACE_MS, Promise.allSettled(this.jobs));
    for (const run of this.heartbeat.runs) run.abandon(new Handover());
    await within(LAST_WRITES_MS, Promise.allSettled([...this.jobs, closed]));
    this.heartbeat.stop();
  }

  private async work(job: RunJob): Promise<void> {
    const record = await takeRun(this.database, job, this.settings.leaseMs);
    if (!record) return;
    const tools = await this.registry.toolsOf(record.run.caller);
    if (record.calls.some((call) => isOpen(call) && tools.isConnecting(call.name))) {
      // With no job added, the sweeper offers the run again in a moment, to this worker or another.
      await releaseRun(this.database, record.run, 'handover');
      return;
    }
    this.watch.emit('taken', record.run);
    const held = new HeldRun(record, { stages: this.stages, tools, limits: this.settings.limits }, this.around);
    if (this.stopping) held.interrupt(new Handover());
    this.heartbeat.keep(held);
    try {
      await this.loop.advance(held);
      const summary = this.context.summaryDue(held);
      if (summary) void this.queue.addSummary(summary);
    } catch (error) {
      await this.giveUp(held, held.lost.aborted ? held.lost.reason : error).catch((failure: unknown) =>
        this.logger.warn(`The run is left to its lease, and goes on when that expires: ${messageOf(failure)}`),
      );
    } finally {
      this.heartbeat.forget(held);
    }
  }

  private async giveUp(held: HeldRun, reason: unknown): Promise<void> {
    if (reason instanceof Handover) await held.commit().catch(() => undefined);
    held.abandon(reason);
    this.heartbeat.forget(held);
    if (reason instanceof RunLost) return;
    if (!(reason instanceof Handover) && !isDatabaseFault(reason)) return this.failInternally(held, reason);

    // Our last write may have landed unannounced. Whoever takes the run next reads the truth from its rows.
    this.hub.wakeReaders(held.record.run.sessionId);
    const next = await releaseRun(this.database, held.lease, reason instanceof Handover ? 'handover' : 'fault');
    if (next) await within(LAST_WRITES_MS, this.queue.add(next, { first: true }));
  }

  private async failInternally(held: HeldRun, error: unknown): Promise<void> {
    this.logger.error(`The run failed: ${messageOf(error)}`, error instanceof Error ? error.stack : undefined);
    await this.lock.changeRun(held.record.run, (record) => {
      if (record.run.epoch !== held.lease.epoch || hasEnded(record.run)) return;
      failRun(record, { code: 'INTERNAL', message: "The run met an internal error. See the server's log." });
    });
  }
}
