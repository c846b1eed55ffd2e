import { createSourceEventStream, execute, type ExecutionArgs, type ExecutionResult } from 'graphql';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDatabaseFault } from '../database/database-fault.js';

const RETRY_MS = 500;

/** Like graphql's `subscribe`, but an event whose fields need Postgres waits for it, and is not sent with holes. */
export async function subscribeWithRetry(
  args: ExecutionArgs,
): Promise<AsyncIterableIterator<ExecutionResult> | ExecutionResult> {
  const source = await createSourceEventStream(args);
  if (!(Symbol.asyncIterator in source)) return source;
  const events = source[Symbol.asyncIterator]();
  let unsubscribed = false;

  const results: AsyncIterableIterator<ExecutionResult> = {
    async next() {
      const event = await events.next();
      while (!event.done && !unsubscribed) {
        const value = await execute({ ...args, rootValue: event.value });
        if (!value.errors?.some(({ originalError }) => isDatabaseFault(originalError))) return { value };
        await sleep(RETRY_MS);
      }
      return { done: true, value: undefined };
    },
    async return() {
      unsubscribed = true;
      await events.return?.();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]: () => results,
  };
  return results;
}
