import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import type { Limits } from '../../../platform/index.js';
import { OUT_OF_MEMORY } from './job.js';

// A thread of the reader, whose main one is busy. The server keeps the time, unless it has died.

const { documentMemoryBytes, documentReadMs } = workerData as Limits;
const endsAt = Date.now() + documentReadMs + 1000;

setInterval(() => {
  const isTooLarge = process.memoryUsage.rss() > documentMemoryBytes;
  if (isTooLarge) writeSync(1, OUT_OF_MEMORY);
  if (isTooLarge || Date.now() > endsAt) process.kill(process.pid, 'SIGKILL');
}, 20);
