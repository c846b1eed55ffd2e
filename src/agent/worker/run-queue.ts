import { InjectQueue } from '@nestjs/bullmq';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { type JobsOptions, Queue } from 'bullmq';
import type { Owner } from '../../auth/index.js';
import { queueErrorLog, Readiness, Wakeups, within } from '../../platform/index.js';
import type { Run } from '../../sessions/index.js';
import type { SummaryJob } from '../context/summary/summary-plan.js';

export const RUN_QUEUE = 'tercet-runs';

/** While Redis is unavailable its client keeps every command. Past this many, jobs are dropped, to be added again later. */
const MOST_UNSENT = 5000;
const LAST_ADDS_MS = 1000;
const PASSED_ON = 'job:';

/** A job only names a run at an epoch. Adding one twice is harmless, and one for an older epoch does nothing. */
export type Lease = Pick<Run, 'id' | 'epoch'>;

/** It says whose run it is, so that a worker can share out its slots without a query. A job from 1.0.0 does not. */
export type RunJob = Lease &
  Partial<Owner> & {
    /** Workers have died with it again and again. */
    suspect?: boolean;
    /** It is a task, which may hold its slot for an hour. */
    background?: boolean;
  };

@Injectable()
export class RunQueue implements BeforeApplicationShutdown {
  private readonly report = queueErrorLog(RUN_QUEUE);
  private readonly unsent = new Set<Promise<unknown>>();
  private pinging: Promise<unknown> | undefined;
  private takeHere: ((job: RunJob) => boolean) | undefined;

  constructor(
    @InjectQueue(RUN_QUEUE) readonly queue: Queue<RunJob | SummaryJob>,
    private readonly wakeups: Wakeups,
    readiness: Readiness,
  ) {
    queue.on('error', this.report);
    readiness.add('queue', () => (this.pinging ??= queue.isPaused().finally(() => (this.pinging = undefined))));
  }

  /** To this process's worker if it has a slot to spare, and otherwise to the queue. */
  dispatch(job: RunJob): void {
    if (!this.takeHere?.(jobOf(job))) void this.add(job);
  }

  onDispatch(take: (job: RunJob) => boolean): void {
    this.takeHere = take;
  }

  /** Never rejects: the run's row is the outbox of its job, and the sweeper adds whatever did not arrive. */
  add(job: RunJob, { first = false } = {}): Promise<void> {
    return this.send('run', jobOf(job), { jobId: `${job.id}.${job.epoch}`, lifo: first });
  }

  /** One at a time for a session. Never rejects: the end of the session's next run adds it again. */
  addSummary(job: SummaryJob): Promise<void> {
    return this.send('summary', job, { jobId: `summary.${job.sessionId}` });
  }

  /** Offers a job to all other workers. Put back in the queue, it could come to the same worker for ever. */
  passOn(job: RunJob | SummaryJob): void {
    this.wakeups.wakeOthers(PASSED_ON + Buffer.from(JSON.stringify(job)).toString('base64url'));
  }

  onPassedOn(listener: (job: RunJob | SummaryJob) => void): void {
    this.wakeups.on('wake', (id) => {
      if (!id.startsWith(PASSED_ON)) return;
      listener(JSON.parse(Buffer.from(id.slice(PASSED_ON.length), 'base64url').toString()) as RunJob | SummaryJob);
    });
  }

  /** An orderly close would wait for a Redis that is unavailable. */
  async beforeApplicationShutdown(): Promise<void> {
    await within(LAST_ADDS_MS, Promise.all(this.unsent));
    await this.queue.getBackend().close(true);
  }

  private async send(name: string, job: RunJob | SummaryJob, options: JobsOptions): Promise<void> {
    if (this.unsent.size >= MOST_UNSENT) return;
    const sent = this.queue.add(name, job, options).catch(this.report);
    this.unsent.add(sent);
    await sent;
    this.unsent.delete(sent);
  }
}

/** A whole run passes for a job, and its other fields do not belong in a queue. */
function jobOf({ id, epoch, tenantId, userId, suspect, background }: RunJob): RunJob {
  return { id, epoch, tenantId, userId, suspect, background };
}
