import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for `work`, but no longer than this. The work itself goes on. */
export async function within(ms: number, work: Promise<unknown>): Promise<void> {
  await Promise.race([work, sleep(ms, undefined, { ref: false })]);
}
