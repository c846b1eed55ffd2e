import { randomUUID } from 'node:crypto';
import { addedMs, directFirstTokenMs, lastModelRequest } from '../harness/direct.ts';
import { atOnce, median, oneByOne, quantile } from '../harness/samples.ts';
import type { Subject } from '../harness/subject.ts';
import type { Exchange } from '../harness/user.ts';
import { lateQuestion, question, SLOW_QUESTION } from '../workload.ts';
import type { Method } from './measure.ts';
import { storedBytes } from './stored-bytes.ts';

export async function firstTurnsMs(subject: Subject, count: number): Promise<number> {
  const user = subject.user();
  return median(await oneByOne(count, async () => addedMs(subject, await user.ask())));
}

export const firstTurn: Method = async (subject, sizes, timed) => ({
  firstTurnMs: await timed(() => firstTurnsMs(subject, sizes.firstTurns)),
});

/** Each wave starts all its streams in the same instant. */
export const paced: Method = async (subject, { streams, waves }, timed) => {
  const users = Array.from({ length: streams }, () => subject.user());
  const wave = () => Promise.all(users.map((user) => user.ask(randomUUID(), 1, SLOW_QUESTION)));
  const through = (await timed(() => oneByOne(waves, wave))).flat().map(({ firstTokenMs }) => firstTokenMs);
  const request = await lastModelRequest(subject);
  const direct = await oneByOne(waves, () => atOnce(streams, () => directFirstTokenMs(subject, request)));
  return { pacedMs: quantile(through, 0.99) - quantile(direct.flat(), 0.99) };
};

/** One conversation. A single turn is too few to measure, so each figure is from the `window` turns around its own. */
class Conversation {
  readonly #subject: Subject;
  readonly #window: number;
  readonly #next: () => Promise<Exchange>;
  #turns = 0;

  constructor(subject: Subject, window: number, textOf: (turn: number) => string) {
    const [user, threadId] = [subject.user(), randomUUID()];
    this.#subject = subject;
    this.#window = window;
    this.#next = () => user.ask(threadId, (this.#turns += 1), textOf(this.#turns));
  }

  async approach(turn: number): Promise<void> {
    await oneByOne(turn - this.#window / 2 - this.#turns, this.#next);
  }

  async addedMs(): Promise<number> {
    return median(await oneByOne(this.#window, async () => addedMs(this.#subject, await this.#next())));
  }
}

export const history: Method = async (subject, { window, earlyTurn, lateTurn }, timed) => {
  const conversation = new Conversation(subject, window, question);
  const around = async (turn: number, measure: () => Promise<number>) => {
    await conversation.approach(turn);
    const before = await storedBytes(subject);
    const ms = await measure();
    const after = await storedBytes(subject);
    return { ms, bytes: (after.all - before.all) / window, kept: (after.kept - before.kept) / window };
  };
  const early = await around(earlyTurn, () => conversation.addedMs());
  const late = await around(lateTurn, () => timed(() => conversation.addedMs()));
  return {
    lateTurnMs: late.ms,
    ...(late.bytes > 0 && { earlyTurnBytes: early.bytes, lateTurnBytes: late.bytes }),
    ...(subject.isTercet && { keptBytes: late.kept }),
  };
};

/** Past its context Tercet summarizes, so here the model does not insist on the whole history. */
export const longSession: Method = async (subject, { window, lateTurn, lastTurn }, timed) => {
  const [long, short] = [
    new Conversation(subject, window, lateQuestion),
    new Conversation(subject, window, lateQuestion),
  ];
  // Both are measured at the end, when the process is as warm for the one as for the other.
  await long.approach(lastTurn);
  await short.approach(lateTurn);
  return { shortSessionMs: await short.addedMs(), longSessionMs: await timed(() => long.addedMs()) };
};
