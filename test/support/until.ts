import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 40_000;

type Falsy = false | null | undefined | 0 | '';

/** The first truthy value of `condition`, which is asked again and again. If it throws, so does this. */
export async function until<T>(
  condition: () => T | Falsy | Promise<T | Falsy>,
  { timeoutMs = PATIENCE_MS, what = () => String(condition) } = {},
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 1.3, 200)) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Waited ${timeoutMs} ms in vain for ${what()}`);
    await sleep(pauseMs);
  }
}
