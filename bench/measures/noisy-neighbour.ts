import { setTimeout as sleep } from 'node:timers/promises';
import { fetchText } from '../harness/http.ts';
import { keepBusy, oneByOne } from '../harness/samples.ts';
import { STALLED_QUESTION } from '../workload.ts';
import { warmUp } from './load.ts';
import type { Method } from './measure.ts';

const COUNTS = `
  SELECT count(*) FILTER (WHERE status = 'RUNNING')::integer AS running, count(*) FILTER (WHERE status = 'QUEUED')::integer AS queued
  FROM tercet.run WHERE "tenantId" = 'noisy'`;

/** The users of one tenant fill every slot with runs whose model stalls, and queue more. Then another tenant asks. */
export const noisyNeighbour: Method = async (subject, sizes, timed) => {
  const { slots, flood, clients, quietTurns } = sizes;
  await subject.server.stop();
  await subject.start({ TERCET_CONCURRENCY: String(slots) });
  await warmUp(subject, sizes);
  const quiet = subject.user('quiet', 'quiet');
  await quiet.ask();

  const body = JSON.stringify({ text: STALLED_QUESTION });
  const senders = Array.from({ length: clients }, () => subject.user(undefined, 'noisy'));
  const flooding = keepBusy(
    senders.map((user) => () => fetchText(`${user.url}/v1/agent/runs`, body, user.headers)),
    { runs: flood, ms: 0 },
  );
  // The first of these turns come while the flood is still arriving.
  const turn = async () => {
    await sleep(100);
    return (await quiet.ask()).firstTokenMs;
  };
  const [times] = await timed(() => Promise.all([oneByOne(quietTurns, turn), flooding]));
  times.push(await turn());

  const [noisy] = await subject.sql<{ running: number; queued: number }>(COUNTS);
  if (!noisy || noisy.running < slots - 1 || noisy.queued === 0)
    throw new Error(`The flood did not fill the worker: ${JSON.stringify(noisy)}`);
  return { quietTenantMs: Math.max(...times) };
};
