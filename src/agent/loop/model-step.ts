import { Inject, Injectable } from '@nestjs/common';
import { type ChatReply, type ChatRequest, estimateTokens, ModelError } from '../../llm/index.js';
import { Settings, type StageName } from '../../platform/index.js';
import { ContextBuilder } from '../context/context-builder.js';
import { NOTHING, offerOf } from '../stages/offer.js';
import { type Stage, STAGES, type Stages } from '../stages/stage.js';
import { recordReply, type VettedReply } from '../transitions/replies.js';
import type { HeldRun } from '../worker/held-run.js';
import { vetCalls } from './vet-calls.js';

export class OutOfTime extends Error {
  readonly code = 'LIMIT_REACHED';

  constructor(limitMs: number) {
    super(`The run has worked for ${limitMs} ms, which is its limit (limits.runWorkingMs).`);
  }
}

/** Asks a stage's model for one reply, streams its text, and records it once it is whole. */
@Injectable()
export class ModelStep {
  constructor(
    @Inject(STAGES) private readonly stages: Stages,
    private readonly settings: Settings,
    private readonly context: ContextBuilder,
  ) {}

  async call(held: HeldRun, name: StageName, last: boolean): Promise<void> {
    held.interrupted.throwIfAborted();
    const stage = this.stages[name];
    const offer = last ? NOTHING : offerOf(stage, held.record.run);
    held.commitSoon();

    const build = () => this.context.build(held.record, stage, offer, last);
    const request = await build();
    const reply = await this.stream(held, stage, request).catch(async (error: unknown) => {
      if (!(error instanceof ModelError && error.code === 'CONTEXT_TOO_LARGE')) throw error;
      await this.context.halve(held.record, stage, request);
      const shorter = await build();
      if (estimateTokens(shorter) >= estimateTokens(request)) throw error;
      held.text.discard();
      return this.stream(held, stage, shorter);
    });
    const vetted = await vetCalls(held, offer, last ? [] : reply.calls);
    const isEmpty = reply.text === '' && vetted.calls.length === 0 && vetted.controls.length === 0;
    // An empty reply from an earlier stage just hands the request on.
    if (isEmpty && stage.showsText && name !== 'intent') {
      throw new ModelError('MODEL_FAILED', `The ${name} stage's model "${reply.model}" gave an empty answer.`);
    }
    await held.text.finish();
    recordReply(held.record, { ...reply, ...vetted }, stage.showsText);
  }

  private async stream(
    held: HeldRun,
    stage: Stage,
    request: ChatRequest,
  ): Promise<ChatReply & Pick<VettedReply, 'timing'>> {
    const { runWorkingMs } = this.settings.limits;
    const leftMs = runWorkingMs - held.workedMs;
    if (leftMs <= 0) throw new OutOfTime(runWorkingMs);
    const deadline = setTimeout(() => held.interrupt(new OutOfTime(runWorkingMs)), leftMs);

    const startedAt = new Date();
    const elapsedMs = () => Date.now() - startedAt.getTime();
    let firstTokenMs: number | null = null;
    try {
      const reply = await stage.model.reply(request, {
        signal: held.interrupted,
        onText: (delta) => {
          firstTokenMs ??= elapsedMs();
          if (stage.showsText) held.text.add(delta);
        },
        onRestart: () => held.text.discard(),
      });
      return { ...reply, timing: { startedAt, firstTokenMs, durationMs: elapsedMs() } };
    } finally {
      clearTimeout(deadline);
    }
  }
}
