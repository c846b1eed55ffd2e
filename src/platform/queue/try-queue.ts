import { Queue, Worker } from 'bullmq';
import type { Settings } from '../config/settings.js';
import { newId } from '../database/ids.js';
import { messageOf } from '../errors/message-of.js';
import { migrateQueue } from './postgres-backend.js';
import { queueConnection } from './queue-connection.js';

const TIMEOUT_MS = 15_000;

/** Passes one job through a queue of its own. Resolves to where jobs go; a rejection says what to change. */
export async function tryQueue(settings: Settings): Promise<string> {
  await migrateQueue(settings);
  const name = `probe-${newId()}`;
  const options = { connection: queueConnection(settings), prefix: 'tercet' };
  const queue = new Queue(name, options);
  const worker = new Worker(name, () => Promise.resolve(), options);
  try {
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`no job came through in ${TIMEOUT_MS} ms`)), TIMEOUT_MS).unref();
      worker.on('completed', resolve).on('error', reject);
      queue.on('error', reject).add('probe', {}).catch(reject);
    });
    await worker.close();
    await queue.obliterate({ force: true });
    await queue.close();
    return settings.redisUrl ? `Redis at ${new URL(settings.redisUrl).host}` : 'in Postgres';
  } catch (error) {
    // Closing waits for a server that may never answer.
    void Promise.allSettled([worker.close(true), queue.close()]);
    const advice = settings.redisUrl ? 'Check REDIS_URL.' : "The database's role must be able to create a schema.";
    throw new Error(`Cannot use the queue (${messageOf(error)}). ${advice}`, { cause: error });
  }
}
