import { Injectable, Logger } from '@nestjs/common';
import { ModelError } from '../../llm/index.js';
import { applyPlanAndTodoCalls, discardText } from '../transitions/replies.js';
import { completeRun, failRun } from '../transitions/run-endings.js';
import { enterNextStage, startSegment } from '../transitions/segments.js';
import { pauseForChildren, pauseForClient } from '../waits/waits.js';
import type { LeasedRun } from '../worker/leased-run.js';
import { AskStep } from './ask-step.js';
import { ModelStep } from './model-step.js';
import { nextStep, type Step } from './next-step.js';
import { RunStopped } from './run-stopped.js';
import { StoreStep } from './store-step.js';
import { ToolStep } from './tool-step.js';

/** The one agent loop. Steps change the record, and only outside work commits it, so the steps between share a commit. */
@Injectable()
export class RunLoop {
  private readonly logger = new Logger(RunLoop.name);

  constructor(
    private readonly model: ModelStep,
    private readonly questions: AskStep,
    private readonly tools: ToolStep,
    private readonly results: StoreStep,
  ) {}

  /** Returns once the run's pause or end is committed. */
  async advance(leased: LeasedRun): Promise<void> {
    for (;;) {
      const step = nextStep(leased.record, leased.agent);
      if (step.kind === 'stop') return leased.commit();
      try {
        await this.take(step, leased);
      } catch (error) {
        if (!(error instanceof ModelError || error instanceof RunStopped)) throw error;
        const refused = error instanceof ModelError && error.reason === 'refused' && { refused: true as const };
        await this.take({ kind: 'fail', error: { code: error.code, message: error.message, ...refused } }, leased);
      }
    }
  }

  private take(step: Exclude<Step, { kind: 'stop' }>, leased: LeasedRun): Promise<void> | void {
    const { record } = leased;
    switch (step.kind) {
      case 'start-segment':
        return startSegment(record);
      case 'discard-text':
        return discardText(record);
      case 'call-model':
        return this.model.call(leased, step.stage, step.last);
      case 'run-calls':
        return this.tools.run(leased, step.calls);
      case 'store-result':
        return this.results.store(leased, step.call);
      case 'ask-user':
        return this.questions.ask(leased, step.calls);
      case 'wait-for-client':
        return pauseForClient(record, leased.agent.limits.approvalLifeMs);
      case 'wait-for-children':
        return pauseForChildren(record, leased.agent.limits.delegationMs);
      case 'apply-plan-and-todo-calls':
        return applyPlanAndTodoCalls(record, step.message);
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
