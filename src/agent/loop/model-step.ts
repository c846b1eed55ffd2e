import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { type ChatReply, type ChatRequest, estimateTokens, ModelError } from '../../llm/index.js';
import type { StageName } from '../../platform/index.js';
import { ContextBuilder } from '../context/context-builder.js';
import type { Offer } from '../stages/offer.js';
import type { Stage } from '../stages/stage.js';
import { recordReply, type VettedReply } from '../transitions/replies.js';
import type { HeldRun } from '../worker/held-run.js';
import { vetCalls } from './vet-calls.js';

export class OutOfTime extends Error {
  readonly code = 'LIMIT_REACHED';

  constructor(limitMs: number) {
    super(`The run has worked for ${limitMs} ms, which is its limit (limits.runWorkingMs).`);
  }
}

type TimedReply = ChatReply & Pick<VettedReply, 'timing'>;

const NO_USAGE = { inputTokens: null, outputTokens: null, cachedInputTokens: null, reasoningTokens: null };

/** Asks a stage's model for one reply, streams its text, and records it once it is whole. */
@Injectable()
export class ModelStep {
  constructor(private readonly context: ContextBuilder) {}

  async call(held: HeldRun, name: StageName, last: boolean): Promise<void> {
    held.interrupted.throwIfAborted();
    const stage = held.agent.stages[name];
    held.commitSoon();

    const { reply, offer } = await this.ask(held, stage, last);
    const vetted = await vetCalls(held, stage, offer, last ? [] : reply.calls);
    if (last && reply.text === '') {
      throw new ModelError('MODEL_FAILED', `The ${name} stage's model "${reply.model}" gave an empty answer.`);
    }
    await held.text.finish();
    recordReply(held.record, { ...reply, ...vetted }, stage.showsText);
  }

  /** A provider need not say why it refuses a request, so each remedy that makes the request lighter gets one try. */
  private async ask(held: HeldRun, stage: Stage, last: boolean): Promise<{ reply: TimedReply; offer: Offer }> {
    let { request, offer } = await this.context.build(held, stage, last);
    const withhold = () => this.context.withholdSuspects(held);
    const halve = () => this.context.halve(held, stage, request);
    let remedies = [withhold, halve];
    for (;;) {
      try {
        return { reply: await this.stream(held, stage, request), offer };
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        if (error.code === 'CONTEXT_TOO_LARGE') remedies = remedies.filter((remedy) => remedy === halve);
        else if (error.reason !== 'refused') throw error;

        const refused = request;
        while (isDeepStrictEqual(request.messages, refused.messages)) {
          const remedy = remedies.shift();
          if (!remedy) throw new ModelError(error.code, error.message, 'refused');
          await remedy();
          const rebuilt = await this.context.build(held, stage, last);
          if (remedy === withhold || estimateTokens(rebuilt.request) < estimateTokens(refused)) {
            ({ request, offer } = rebuilt);
          }
        }
        held.text.discard();
      }
    }
  }

  private async stream(held: HeldRun, stage: Stage, request: ChatRequest): Promise<TimedReply> {
    const { runWorkingMs } = held.agent.limits;
    const leftMs = runWorkingMs - held.workedMs;
    if (leftMs <= 0) throw new OutOfTime(runWorkingMs);
    const deadline = setTimeout(() => held.interrupt(new OutOfTime(runWorkingMs)), leftMs);

    const startedAt = new Date();
    const elapsedMs = () => Date.now() - startedAt.getTime();
    let firstTokenMs: number | null = null;
    const reply = await stage.model
      .reply(request, {
        signal: held.interrupted,
        onText: (delta) => {
          firstTokenMs ??= elapsedMs();
          if (stage.showsText) held.text.add(delta);
        },
        onRestart: () => held.text.discard(),
      })
      .catch((error: unknown): ChatReply => {
        if (!(error instanceof ModelError && error.reason === 'empty' && canHandOver(held, stage))) throw error;
        held.text.discard();
        return { model: stage.model.name, text: '', calls: [], truncated: false, replay: null, ...NO_USAGE };
      })
      .finally(() => clearTimeout(deadline));
    return { ...reply, timing: { startedAt, firstTokenMs, durationMs: elapsedMs() } };
  }
}

/** Whether the next stage has something to go on, though this one has nothing more to say. */
function canHandOver({ record }: HeldRun, stage: Stage): boolean {
  return stage.name === 'intent' || (!stage.showsText && record.calls.length > 0);
}
