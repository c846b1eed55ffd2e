import { type Job, type Queue, Worker } from 'bullmq';
import { setTimeout as sleep } from 'node:timers/promises';
import { adviceFor } from '../database/advice-for.js';
import { messageOf } from '../errors/message-of.js';
import { FailureLog } from '../logs/failure-log.js';

const RETRY_MS = 500;

/** While its backend is unavailable BullMQ reports every try. This logs one now and then. */
export function queueErrorLog(name: string): (error: unknown) => void {
  const log = new FailureLog('Queue');
  return (error) => log.failed(`The queue "${name}" reports: ${messageOf(error)} ${adviceFor(error) ?? ''}`.trim());
}

/** BullMQ pauses only after a refused TCP connection. After any other failure it would ask again in a tight loop. */
class BackingOffWorker<Data> extends Worker<Data, void> {
  protected override async moveToActive(token: string, name?: string): Promise<Job<Data, void>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(RETRY_MS);
      throw error;
    }
  }
}

/** Made here and not by `@Processor`, whose options are fixed before the settings are read. */
export function startWorker<Data>(
  queue: Queue<Data>,
  { concurrency, leaseMs }: { concurrency: number; leaseMs: number },
  work: (data: Data) => Promise<void>,
): Worker<Data> {
  const worker = new BackingOffWorker<Data>(queue.name, (job) => work(job.data), {
    connection: queue.opts.connection,
    prefix: queue.opts.prefix,
    concurrency,
    // A job that a dead worker had fetched keeps its id taken until BullMQ finds it stalled.
    lockDuration: leaseMs * 0.8,
    stalledInterval: Math.max(leaseMs / 10, 250),
    runRetryDelay: RETRY_MS,
  });
  return worker.on('error', queueErrorLog(queue.name));
}
