import { InjectQueue } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import { Queue } from 'bullmq';
import { queueErrorLog, Readiness } from '../../platform/index.js';
import type { Run } from '../../sessions/index.js';
import type { SummaryJob } from '../context/summary/summary-plan.js';

export const RUN_QUEUE = 'tercet-runs';

/** A job only names a run at an epoch. Adding one twice is harmless, and one for an older epoch does nothing. */
export type RunJob = Pick<Run, 'id' | 'epoch'>;

@Injectable()
export class RunQueue {
  private readonly report = queueErrorLog(RUN_QUEUE);

  constructor(
    @InjectQueue(RUN_QUEUE) readonly queue: Queue<RunJob | SummaryJob>,
    readiness: Readiness,
  ) {
    queue.on('error', this.report);
    readiness.add('queue', () => queue.isPaused());
  }

  /** Never rejects: the run's row is the outbox, and the sweeper adds whatever did not arrive. */
  async add({ id, epoch }: RunJob, { first = false } = {}): Promise<void> {
    await this.queue.add('run', { id, epoch }, { jobId: `${id}.${epoch}`, lifo: first }).catch(this.report);
  }

  /** One at a time for a session. Never rejects: the end of the session's next run adds it again. */
  async addSummary(job: SummaryJob): Promise<void> {
    await this.queue.add('summary', job, { jobId: `summary.${job.sessionId}` }).catch(this.report);
  }
}
