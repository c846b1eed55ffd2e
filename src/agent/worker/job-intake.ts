import { Injectable } from '@nestjs/common';
import type { Worker } from 'bullmq';
import { AsyncLocalStorage } from 'node:async_hooks';
import pLimit from 'p-limit';
import type { Owner } from '../../auth/index.js';
import { FairSlots, Settings, startWorker } from '../../platform/index.js';
import type { SummaryJob } from '../context/summary/summary-plan.js';
import { type RunJob, RunQueue } from './run-queue.js';
import { RunWatch } from './run-watch.js';

/** Past this many a job is dropped, and the sweeper brings it back. */
const MOST_WAITING = 50_000;
/** A summary keeps its job open. Even with one in every slot, BullMQ must go on handing out the jobs of runs. */
const SPARE_JOBS = 8;

type Job = RunJob | SummaryJob;

/** Resolves to false if the job is for an agent that this worker lacks. */
type Work = (job: Job) => Promise<boolean>;

/**
 * Decides when a worker begins each job. The queue is first in, first out, so it is drained at once: a job that finds no
 * slot waits here, in fair order, and is offered to the other workers too. Whoever takes the run first makes it stale.
 */
@Injectable()
export class JobIntake {
  private readonly slots: FairSlots;
  /** Tasks take one of these first, so that half of the slots are always left for chats. */
  private readonly taskSlots: FairSlots;
  private readonly reserve: number;
  private readonly waiting = new Set<string>();
  private readonly suspects = pLimit(1);
  private readonly cleared = new Map<string, () => void>();
  /** A run must not inherit the log fields, or a team's own context, of the request or the run that made it due. */
  private readonly detached = AsyncLocalStorage.snapshot();
  private worker: Worker<Job> | undefined;
  private stopped = false;

  constructor(
    private readonly queue: RunQueue,
    private readonly settings: Settings,
    watch: RunWatch,
  ) {
    this.reserve = Math.floor(settings.concurrency / 4);
    this.slots = new FairSlots(settings.concurrency, this.reserve);
    this.taskSlots = new FairSlots(Math.ceil((settings.concurrency * 3) / 8), Math.floor(this.reserve / 2));
    watch.on('committed', ({ run }) => run.expiredLeases === 0 && this.cleared.get(run.id)?.());
  }

  start(work: Work): void {
    const concurrency = this.settings.concurrency + this.reserve + SPARE_JOBS;
    this.worker = startWorker(this.queue.queue, { ...this.settings, concurrency }, async (job) => {
      const done = this.admit(job, work, true);
      // A run has its lease, so its job ends here and needs no lock renewed. A summary's job is what keeps it to one at a time.
      if ('id' in job) done.catch(() => undefined);
      else await done;
    });
    this.queue.onPassedOn((job) => void this.admit(job, work, false).catch(() => undefined));
    this.queue.onDispatch((job) => {
      if (!this.hasSpareFor(claimantOf(job))) return false;
      this.detached(() => this.admit(job, work, true)).catch(() => undefined);
      return true;
    });
  }

  /** Other runs are left to the queue, which spreads them over all workers. There a quiet tenant's would be behind a flood. */
  hasSpareFor(owner: Owner): boolean {
    return this.worker !== undefined && !this.stopped && this.slots.hasSpareFor(owner);
  }

  /** Only after `hasSpareFor`, when it begins at once. */
  runNow(owner: Owner, work: () => Promise<void>): void {
    this.detached(() => this.slots.run(owner, work)).catch(() => undefined);
  }

  /** Resolves once the summaries that came from the queue have ended. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.worker?.close().catch(() => undefined);
  }

  isWaiting(job: RunJob): boolean {
    return this.waiting.has(keyOf(job));
  }

  /** `isFirst` is false for a job that another worker passed on, which every worker has seen. */
  private async admit(job: Job, work: Work, isFirst: boolean): Promise<void> {
    const key = keyOf(job);
    if (this.waiting.has(key) || this.waiting.size >= MOST_WAITING) return;
    this.waiting.add(key);
    const begin = async () => {
      this.waiting.delete(key);
      if ((this.stopped || !(await work(job))) && isFirst) this.queue.passOn(job);
    };
    const owner = claimantOf(job);
    const inAnySlot = () => this.slots.run(owner, begin);
    const inSlot = () => ('id' in job && job.background ? this.taskSlots.run(owner, inAnySlot) : inAnySlot());
    const done = 'id' in job && job.suspect ? this.alone(job.id, inSlot) : inSlot();
    if (!this.waiting.has(key)) return done;
    done.catch(() => undefined);
    // A summary is not made stale by another worker's beginning it.
    if (isFirst && 'id' in job) this.queue.passOn(job);
  }

  /**
   * A tool that kills its worker takes every run beside it along. So suspects go one at a time, until each has finished a
   * step, and wait with no lease: the next death then counts against the guilty one alone.
   */
  private alone(runId: string, work: () => Promise<void>): Promise<void> {
    return this.suspects(async () => {
      await Promise.race([work(), new Promise<void>((resolve) => this.cleared.set(runId, resolve))]).finally(() =>
        this.cleared.delete(runId),
      );
    });
  }
}

function claimantOf({ tenantId = '', userId = '' }: Job): Owner {
  return { tenantId, userId };
}

function keyOf(job: Job): string {
  return 'id' in job ? `${job.id} ${job.epoch}` : job.sessionId;
}
