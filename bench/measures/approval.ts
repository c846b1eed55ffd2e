import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { fetchText } from '../harness/http.ts';
import { median, oneByOne } from '../harness/samples.ts';
import type { Subject } from '../harness/subject.ts';
import type { Booking } from '../servers/model.ts';
import { bookingRequest } from '../workload.ts';
import { warmUp } from './load.ts';
import type { Method, Timed } from './measure.ts';

/** Not counted. It lets a contender finish storing its pause, as the time that a person takes would. */
const THINKING_MS = 20;

async function bookings(subject: Subject, count: number, timed: Timed) {
  const user = subject.user();
  const book = async () => {
    const reference = randomUUID();
    const asked = await user.askUntilPaused(reference, bookingRequest(reference));
    await sleep(THINKING_MS);
    const approvedAt = Date.now();
    const approved = await user.approve(reference, asked.interruptId);
    const seen = await fetchText(`${subject.services.modelUrl}/bookings/${reference}`);
    const { modelCalls, bookedAt = 0 } = JSON.parse(seen) as Booking;
    if (bookedAt < approvedAt) throw new Error('The tool did not run after its approval.');
    return { modelCalls, approvalMs: approved.lastEventMs, wholeMs: asked.lastEventMs + approved.lastEventMs };
  };
  await oneByOne(count / 2, book);
  return timed(() => oneByOne(count, book));
}

export const toolTurn: Method = async (subject, sizes, timed) => {
  const turns = await bookings(subject, sizes.toolTurns, timed);
  return {
    toolTurnMs: median(turns.map(({ wholeMs }) => wholeMs)),
    modelCalls: median(turns.map(({ modelCalls }) => modelCalls)),
  };
};

/** With intent and organization off, Tercet makes the same two model calls as the others. */
export const approval: Method = async (subject, sizes, timed) => {
  if (subject.isTercet) {
    await subject.server.stop();
    await subject.start({ BENCH_ONE_STAGE: 'true' });
    await warmUp(subject, sizes);
    // The others keep the process that their tool turns have warmed.
    await bookings(subject, sizes.toolTurns, (work) => work());
  }
  const turns = await bookings(subject, sizes.toolTurns, timed);
  if (turns.some(({ modelCalls }) => modelCalls !== 2)) throw new Error('A turn did not make two model calls.');
  return { approvalMs: median(turns.map(({ approvalMs }) => approvalMs)) };
};
