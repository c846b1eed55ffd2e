import { Injectable, Logger } from '@nestjs/common';
import { ModelError } from '../../llm/index.js';
import { pauseForClient } from '../transitions/client-tools.js';
import { completeRun, failRun } from '../transitions/endings.js';
import { settleControls } from '../transitions/replies.js';
import { enterNextStage, openStretch } from '../transitions/stretches.js';
import { discardText } from '../transitions/text.js';
import type { HeldRun } from '../worker/held-run.js';
import { AskStep } from './ask-step.js';
import { ModelStep, OutOfTime } from './model-step.js';
import { nextStep, type Step } from './next-step.js';
import { StoreStep } from './store-step.js';
import { ToolStep } from './tool-step.js';

/** The one agent loop. Steps change the record, and only outside work commits it, so the steps between share a commit. */
@Injectable()
export class RunLoop {
  private readonly logger = new Logger(RunLoop.name);

  constructor(
    private readonly model: ModelStep,
    private readonly tools: ToolStep,
    private readonly results: StoreStep,
    private readonly ask: AskStep,
  ) {}

  /** Returns once the run's pause or end is committed. */
  async advance(held: HeldRun): Promise<void> {
    for (;;) {
      const step = nextStep(held.record, held.agent);
      if (step.kind === 'stop') return held.commit();
      try {
        await this.take(step, held);
      } catch (error) {
        if (!(error instanceof ModelError || error instanceof OutOfTime)) throw error;
        const refused = error instanceof ModelError && error.reason === 'refused' && { refused: true as const };
        await this.take({ kind: 'fail', error: { code: error.code, message: error.message, ...refused } }, held);
      }
    }
  }

  private take(step: Exclude<Step, { kind: 'stop' }>, held: HeldRun): Promise<void> | void {
    const { record } = held;
    switch (step.kind) {
      case 'open-stretch':
        return openStretch(record);
      case 'discard-text':
        return discardText(record);
      case 'call-model':
        return this.model.call(held, step.stage, step.last);
      case 'run-calls':
        return this.tools.run(held, step.calls);
      case 'store-result':
        return this.results.store(held, step.call);
      case 'ask-user':
        return this.ask.about(held, step.calls);
      case 'wait-for-client':
        return pauseForClient(record, held.agent.limits.approvalLifeMs);
      case 'settle-controls':
        return settleControls(record, step.message);
      case 'leave-stage':
        return enterNextStage(record);
      case 'complete':
        return completeRun(record);
      case 'fail':
        this.logger.warn(`The run failed with ${step.error.code}: ${step.error.message}`);
        return failRun(record, step.error);
    }
  }
}
