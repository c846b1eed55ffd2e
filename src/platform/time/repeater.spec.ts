import { expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { Repeater } from './repeater.js';

it('logs a chore that keeps failing every 30 seconds, with its newest cause', async () => {
  jest.useFakeTimers();
  const warn = jest.spyOn(Logger.prototype, 'warn').mockImplementation(() => undefined);
  let round = 0;
  const repeater = new Repeater('Chore', 1000, () => Promise.reject(new Error(`Round ${round++} failed.`)));

  repeater.start();
  await jest.advanceTimersByTimeAsync(65_000);
  await repeater.stop();
  jest.useRealTimers();

  expect(warn.mock.calls).toEqual([0, 30, 60].map((at) => [`Round ${at} failed. Trying again every 1000 ms.`]));
});
