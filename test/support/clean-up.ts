import { afterAll } from '@jest/globals';

const tasks: (() => unknown)[] = [];

/** Undoes something when the test file ends, however its tests went. The last to be added is the first to run. */
export function atFileEnd(task: () => unknown): void {
  tasks.push(task);
}

afterAll(async () => {
  for (const task of tasks.splice(0).reverse()) await task();
});
