import { Injectable } from '@nestjs/common';
import { isTask, ToolCall } from '../../sessions/index.js';
import { failed } from '../calls/call-results.js';
import { explainFailure } from '../calls/explain-failure.js';
import { RuleCheck } from '../calls/rule-check.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { toolContextOf } from '../calls/tool-context.js';
import { Tasks } from '../tasks/tasks.js';
import { endCall } from '../transitions/calls.js';
import { pauseForApproval, type Question } from '../waits/waits.js';
import { LeasedRun } from '../worker/leased-run.js';

type Preview = Pick<Question, 'toolCallId' | 'preview' | 'inputSchema'>;

/** Asks about calls that need approval. */
@Injectable()
export class AskStep {
  constructor(
    private readonly connections: ToolConnections,
    private readonly rules: RuleCheck,
    private readonly tasks: Tasks,
  ) {}

  /** The user is asked about theirs together, and others each through a task. */
  async ask(leased: LeasedRun, calls: ToolCall[]): Promise<void> {
    const { record, agent } = leased;
    leased.commitSoon();
    const terms = ({ rule }: ToolCall, askedAt: number) => ({
      rule,
      expiresAt: new Date(askedAt + (rule?.expiresInMs ?? agent.limits.approvalLifeMs)),
      afterUntrusted: record.run.untrusted.length > 0 ? record.run.untrusted : null,
    });
    const own: [ToolCall, Preview][] = [];
    for (const asked of calls) {
      const preview = await this.preview(leased, asked);
      if (!preview) continue;
      const call = record.calls[asked.position]!;
      if (!call.rule?.approvers || isTask(record.run)) own.push([call, preview]);
      else await this.tasks.start(leased, call, { ...preview, ...terms(call, Date.now()) });
    }
    const askedAt = Date.now();
    const questions = own.map(([call, preview]) => ({ ...preview, ...terms(call, askedAt) }));
    if (questions.length > 0) pauseForApproval(record, questions);
  }

  /** Nothing if the call has ended instead. */
  private async preview(leased: LeasedRun, call: ToolCall): Promise<Preview | undefined> {
    const { record, interrupted } = leased;
    leased.checkTime();
    const verdict = await this.rules.verdictOn(leased, call, interrupted);
    if (verdict.kind === 'refuse') endCall(record, call, verdict.result);
    if (!('tool' in verdict)) return undefined;
    const { tool, input } = verdict;
    const refusal = call.runsAs && !isTask(record.run) && (await this.tasks.refusalOf(leased, call));
    if (refusal) {
      endCall(record, call, refusal);
      return undefined;
    }
    try {
      const preview = await this.connections.preview(tool, input, toolContextOf(record.run, call.id, interrupted));
      return { toolCallId: call.id, preview, inputSchema: tool.inputSchema };
    } catch (error) {
      interrupted.throwIfAborted();
      endCall(record, call, failed(explainFailure(tool, error)));
      return undefined;
    }
  }
}
