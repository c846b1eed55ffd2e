import { Injectable } from '@nestjs/common';
import { Database, Settings } from '../../platform/index.js';
import type { ToolCall } from '../../sessions/index.js';
import { ToolRegistry } from '../../tools/index.js';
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
  constructor(
    private readonly registry: ToolRegistry,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async about(held: HeldRun, calls: ToolCall[]): Promise<void> {
    held.commitSoon();
    const questions: Question[] = [];
    for (const call of calls) {
      const outcome = await this.question(held, call);
      if ('preview' in outcome) questions.push(outcome);
      else endCall(held.record, call, outcome);
    }
    if (questions.length > 0) pauseForApproval(held.record, questions, this.settings.limits.approvalLifeMs);
  }

  private async question(held: HeldRun, call: ToolCall): Promise<Question | Ending> {
    const ready = await readyCall(held.record, call, this.registry);
    if (!('tool' in ready)) return ready;
    const { tool, input } = ready;
    const context = toolContextOf(held.record.run, call.id, held.interrupted);
    try {
      const preview = await previewCall(tool, input, context, this.database);
      return { call, preview, inputSchema: tool.inputSchema };
    } catch (error) {
      held.interrupted.throwIfAborted();
      return failed(explainFailure(tool, error));
    }
  }
}
