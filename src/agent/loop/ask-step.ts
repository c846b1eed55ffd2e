import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/index.js';
import type { ToolCall } from '../../sessions/index.js';
import { pauseForApproval, type Question } from '../transitions/approvals.js';
import { type Ending, failed } from '../transitions/call-endings.js';
import { endCall } from '../transitions/calls.js';
import type { HeldRun } from '../worker/held-run.js';
import { explainFailure } from './explain-failure.js';
import { previewCall } from './preview-call.js';
import { readyCall } from './ready-call.js';
import { toolContextOf } from './tool-context-of.js';

/** Previews the calls that need approval, and pauses the run to ask about them together. */
@Injectable()
export class AskStep {
  constructor(private readonly database: Database) {}

  async about(held: HeldRun, calls: ToolCall[]): Promise<void> {
    held.commitSoon();
    const questions: Question[] = [];
    for (const call of calls) {
      const outcome = await this.question(held, call);
      if ('preview' in outcome) questions.push(outcome);
      else endCall(held.record, call, outcome);
    }
    if (questions.length > 0) pauseForApproval(held.record, questions, held.agent.limits.approvalLifeMs);
  }

  private async question(held: HeldRun, call: ToolCall): Promise<Question | Ending> {
    const ready = await readyCall(held.record, call, held.agent.tools);
    if (!('tool' in ready)) return ready;
    const { tool, input } = ready;
    // The call will run as whoever approves it, so the preview is made as the user was when last seen.
    const caller = held.record.approvals.findLast(({ decider }) => decider)?.decider ?? undefined;
    const context = toolContextOf(held.record.run, call.id, held.interrupted, caller);
    try {
      const preview = await previewCall(tool, input, context, this.database);
      return { call, preview, inputSchema: tool.inputSchema };
    } catch (error) {
      held.interrupted.throwIfAborted();
      return failed(explainFailure(tool, error));
    }
  }
}
