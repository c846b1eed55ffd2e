import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import {
  badInput,
  Database,
  parseId,
  type Schema,
  Settings,
  storableJson,
  storableText,
  TercetError,
} from '../../platform/index.js';
import { loadRun, type Run, RunsService, type RunState } from '../../sessions/index.js';
import type { Card } from '../../tools/index.js';
import { explainFailure } from '../calls/explain-failure.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { toolContextOf } from '../calls/tool-context.js';
import { Agents } from '../definitions/agents.js';
import type { Decision } from '../waits/waits.js';
import { checkLength, checkSize } from './check-size.js';
import { SessionLock } from './session-lock.js';

/** Records the user's decisions: all of them, or none. */
@Injectable()
export class ResumeRunCommand {
  constructor(
    private readonly runs: RunsService,
    private readonly lock: SessionLock,
    private readonly agents: Agents,
    private readonly database: Database,
    private readonly connections: ToolConnections,
    private readonly settings: Settings,
  ) {}

  async execute(caller: Caller, input: Schema.ResumeRunInput): Promise<Run> {
    if (input.decisions.length === 0) throw badInput('decisions is empty. Name an approval, and approve or reject it.');
    checkLength('decisions', input.decisions, this.settings.limits);
    // Each edit runs the tool's preview, so their number must be bounded by that of the run's approvals.
    if (new Set(input.decisions.map(({ approvalId }) => approvalId.toLowerCase())).size < input.decisions.length) {
      throw badInput('decisions names an approval more than once. Send one decision for each.');
    }
    return this.record(caller, await this.runs.stateToContinue(caller, input.runId), input.decisions);
  }

  /** For a client that names no approval. Never a later pause, which a repeated request would approve unseen. */
  async decideFirstPause(
    caller: Caller,
    runId: string,
    decision: Omit<Schema.DecisionInput, 'approvalId'>,
  ): Promise<Run> {
    const state = await this.runs.stateToContinue(caller, runId);
    const { approvals, run } = state;
    if (approvals.length === 0) {
      throw new TercetError('CONFLICT', `The run is ${run.status}, and has not asked for an approval.`);
    }
    if (approvals.some(({ pause }) => pause > 1)) {
      throw new TercetError(
        'CONFLICT',
        'The run has asked again since its first pause. Name each approval in decisions.',
      );
    }
    if (decision.editedArgs != null && approvals.length > 1) {
      throw badInput('The run asks about several calls. Name the one that editedArgs is for in decisions.');
    }
    return this.record(
      caller,
      state,
      approvals.map(({ id }) => ({ ...decision, approvalId: id })),
    );
  }

  private async record(caller: Caller, state: RunState, inputs: Schema.DecisionInput[]): Promise<Run> {
    // Before the lock, since an edit's preview is the tool's own code and may be slow.
    const decisions: Decision[] = [];
    for (const input of inputs) decisions.push(await this.check(caller, state, input));

    return this.lock.changeRun(state.run, async (record, session) => {
      for (const decision of decisions) await session.decide(record, decision, caller);
    });
  }

  private async check(caller: Caller, state: RunState, input: Schema.DecisionInput): Promise<Decision> {
    const { approve, editedArgs } = input;
    const approvalId = parseId(input.approvalId, 'approvalId');
    checkSize('reason', input.reason?.length ?? 0, this.settings.limits);
    const decision = { approvalId, approve, reason: storableText(input.reason?.trim() ?? '') || null, edit: undefined };
    if (!approve || editedArgs == null) return decision;

    if (typeof editedArgs !== 'object' || Array.isArray(editedArgs))
      throw badInput('editedArgs must be a JSON object.');
    checkSize('editedArgs', JSON.stringify(editedArgs).length, this.settings.limits);
    const args = storableJson(editedArgs as Record<string, unknown>);
    return { ...decision, edit: { args, ...(await this.previewEdit(caller, state, approvalId, args)) } };
  }

  /** Nothing if the approval is closed or its tool is gone: deciding refuses the one, and the worker the other. */
  private async previewEdit(
    caller: Caller,
    state: RunState,
    approvalId: string,
    args: unknown,
  ): Promise<{ canonical: Record<string, unknown>; preview: Card } | undefined> {
    const approval = state.approvals.find(({ id, status }) => id === approvalId && status === 'PENDING');
    if (approval?.delegated) {
      const child = await loadRun(this.database, approval.delegated.runId);
      return child && this.previewEdit(caller, child, approval.delegated.approvalId, args);
    }
    const call = state.calls.find(({ id }) => id === approval?.toolCallId);
    const tool = call && (await this.agents.findTool(state.run.agent, caller, call.name));
    if (!tool) return undefined;

    const parsed = await tool.parse(args);
    if (!parsed.ok) throw badInput(`editedArgs do not fit the tool "${tool.name}". ${parsed.problem}`);
    const context = toolContextOf(state.run, call.id, new AbortController().signal, caller);
    try {
      return { canonical: parsed.args, preview: await this.connections.preview(tool, parsed.input, context) };
    } catch (error) {
      throw badInput(`editedArgs cannot be used. ${explainFailure(tool, error)}`);
    }
  }
}
