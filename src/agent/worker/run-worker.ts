import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Owner } from '../../auth/index.js';
import { Ledger } from '../../ledger/index.js';
import { Outbox } from '../../outbox/index.js';
import {
  Database,
  DEFAULT_AGENT,
  isDatabaseFault,
  messageOf,
  Settings,
  TercetError,
  within,
  withLogFields,
} from '../../platform/index.js';
import { EventHub, hasEnded, isOpen, type RunRecord } from '../../sessions/index.js';
import { SessionLock } from '../commands/session-lock.js';
import { ContextBuilder } from '../context/context-builder.js';
import { Summarizer } from '../context/summary/summarizer.js';
import type { SummaryJob } from '../context/summary/summary-plan.js';
import type { Agent } from '../definitions/agent.js';
import { Agents } from '../definitions/agents.js';
import { RunLoop } from '../loop/run-loop.js';
import { needsFreshCaller } from '../tasks/task-transitions.js';
import { failRun } from '../transitions/run-endings.js';
import { startSegment } from '../transitions/segments.js';
import { delegatedCalls, pauseForChildren } from '../waits/waits.js';
import { AfterCommit } from './after-commit.js';
import { FaultPoints } from './fault-points.js';
import { Heartbeat } from './heartbeat.js';
import { JobIntake } from './job-intake.js';
import { LeasedRun, type RunDependencies, RunLost } from './leased-run.js';
import { agentOf, releaseRun, takeRun } from './leases.js';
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
  private readonly dependencies: RunDependencies;
  private readonly jobs = new Set<Promise<unknown>>();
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
    private readonly agents: Agents,
    private readonly intake: JobIntake,
    ledger: Ledger,
    outbox: Outbox,
    afterCommit: AfterCommit,
    flusher: TextFlusher,
    faultPoints: FaultPoints,
  ) {
    this.dependencies = { database, afterCommit, flusher, faultPoints, ledger, outbox, leaseMs: settings.leaseMs };
  }

  onApplicationBootstrap(): void {
    if (this.settings.role === 'api') return;
    this.heartbeat.start();
    this.sweeper.start();
    this.intake.start((job) => this.take(job));
  }

  /** Hands every run over at once, except that a tool under way may finish first. */
  async onModuleDestroy(): Promise<void> {
    if (this.settings.role === 'api') return;
    this.stopping = true;
    this.sweeper.stop();
    this.summarizer.stop();
    const closed = this.intake.stop();
    for (const run of this.heartbeat.runs) run.interrupt(new Handover());
    await within(TOOL_GRACE_MS, Promise.allSettled(this.jobs));
    for (const run of this.heartbeat.runs) run.abandon(new Handover());
    await within(LAST_WRITES_MS, Promise.allSettled([...this.jobs, closed]));
    this.heartbeat.stop();
  }

  /**
   * If this worker has a slot to spare, it keeps it for a run that is about to be stored with its lease. The result must be called,
   * with that run, or with nothing if none was stored.
   */
  reserve(owner: Owner, agent: string): ((record: RunRecord | undefined) => void) | undefined {
    if (!this.intake.hasSpareFor(owner) || !this.agents.knows(agent)) return undefined;
    let give: ((record: RunRecord | undefined) => void) | undefined;
    const given = new Promise<RunRecord | undefined>((resolve) => (give = resolve));
    const begin = async () => {
      const record = await given;
      if (record) await withLogFields({ runId: record.run.id }, () => this.work(record));
    };
    this.intake.runNow(owner, () => this.track(begin()));
    return give;
  }

  private track<T>(job: Promise<T>): Promise<T> {
    this.jobs.add(job);
    return job.finally(() => this.jobs.delete(job));
  }

  /** False if the job is for an agent that this worker lacks. */
  private async take(job: RunJob | SummaryJob): Promise<boolean> {
    if ('newestTurn' in job) {
      if (!this.agents.knows(job.agent ?? DEFAULT_AGENT)) return false;
      await this.summarizer.work(job);
      return true;
    }
    return this.track(withLogFields({ runId: job.id }, () => this.lease(job)));
  }

  private async lease(job: RunJob): Promise<boolean> {
    const record = await takeRun(this.database, job, this.settings.leaseMs, this.agents.names);
    if (!record) return this.agents.knows((await agentOf(this.database, job)) ?? DEFAULT_AGENT);
    await this.work(record);
    return true;
  }

  private async work(record: RunRecord): Promise<void> {
    const leased = new LeasedRun(record, this.dependencies);
    if (this.stopping) leased.interrupt(new Handover());
    this.heartbeat.keep(leased);
    try {
      const agent = await this.resolveOrFail(leased);
      if (!agent) return;
      if (record.calls.some((call) => isOpen(call) && agent.tools.isConnecting(call.name))) {
        // With no job added, the sweeper offers the run again in a moment, to this worker or another.
        await releaseRun(this.database, leased.lease, 'handover');
        return;
      }
      this.watch.emit('taken', record);
      leased.agent = agent;
      await this.loop.advance(leased);
      const summary = this.context.summaryDue(leased);
      if (summary) void this.queue.addSummary(summary);
    } catch (error) {
      await this.giveUp(leased, leased.lost.aborted ? leased.lost.reason : error).catch((failure: unknown) =>
        this.logger.warn(`The run is left to its lease, and goes on when that expires: ${messageOf(failure)}`),
      );
    } finally {
      this.heartbeat.forget(leased);
      await leased.writeSpend();
    }
  }

  /** The caller may have lost the agent since the message was accepted, and its function may fail now. */
  private async resolveOrFail(leased: LeasedRun): Promise<Agent | undefined> {
    const { record } = leased;
    try {
      if (needsFreshCaller(record)) record.update({ caller: await this.agents.refresh(record.run.caller) });
      return await this.agents.resolve(record.run);
    } catch (error) {
      if (!(error instanceof TercetError)) throw error;
      if (delegatedCalls(record).length > 0) {
        // Failing now would cancel a child in the middle of its approved call. Each child checks the agents above it.
        if (record.run.status === 'QUEUED') startSegment(record);
        pauseForChildren(record, this.settings.limits.delegationMs);
      } else failRun(record, { code: 'AGENT_UNAVAILABLE', message: error.message });
      await leased.commit();
      return undefined;
    }
  }

  private async giveUp(leased: LeasedRun, reason: unknown): Promise<void> {
    if (reason instanceof Handover) await leased.commit().catch(() => undefined);
    leased.abandon(reason);
    this.heartbeat.forget(leased);
    if (reason instanceof RunLost) return;
    if (!(reason instanceof Handover) && !isDatabaseFault(reason)) return this.failInternally(leased, reason);

    // Our last write may have landed unannounced. Whoever takes the run next reads the truth from its rows.
    this.hub.wakeReaders(leased.record.run.sessionId);
    const next = await releaseRun(this.database, leased.lease, reason instanceof Handover ? 'handover' : 'fault');
    if (next) await within(LAST_WRITES_MS, this.queue.add(next, { first: true }));
  }

  private async failInternally(leased: LeasedRun, error: unknown): Promise<void> {
    this.logger.error(`The run failed: ${messageOf(error)}`, error instanceof Error ? error.stack : undefined);
    await this.lock.changeRun(leased.record.run, (record) => {
      if (record.run.epoch !== leased.lease.epoch || hasEnded(record.run)) return;
      failRun(record, { code: 'INTERNAL', message: "The run met an internal error. See the server's log." });
    });
  }
}
