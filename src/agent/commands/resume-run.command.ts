import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { badInput, Database, notFound, type Schema, Settings, TercetError } from '../../platform/index.js';
import { Approval, ApprovalsService, loadRun, type Run, RunsService, type RunState } from '../../sessions/index.js';
import { type Decision } from '../waits/decide.js';
import { checkLength } from './check-size.js';
import { DecisionChecker } from './decision-checker.js';
import { SessionLock } from './session-lock.js';

/** Records decisions: all of them, or none. */
@Injectable()
export class ResumeRunCommand {
  constructor(
    private readonly runs: RunsService,
    private readonly lock: SessionLock,
    private readonly approvals: ApprovalsService,
    private readonly database: Database,
    private readonly checker: DecisionChecker,
    private readonly settings: Settings,
  ) {}

  async execute(caller: Caller, input: Schema.ResumeRunInput): Promise<Run> {
    if (input.decisions.length === 0) throw badInput('decisions is empty. Name an approval, and approve or reject it.');
    // Each edit runs the tool's preview, so their number must be bounded by that of the run's approvals.
    if (new Set(input.decisions.map(({ approvalId }) => approvalId.toLowerCase())).size < input.decisions.length) {
      throw badInput('decisions names an approval more than once. Send one decision for each.');
    }
    checkLength('decisions', input.decisions, this.settings.limits);
    return this.record(caller, await this.runs.stateToContinue(caller, input.runId), input.decisions);
  }

  /** For whoever is asked, who need not be able to see the run. */
  async decideOne(caller: Caller, input: Schema.DecisionInput): Promise<Approval> {
    const { id, runId } = await this.approvals.get(caller, input.approvalId);
    const state = await loadRun(this.database, runId);
    if (!state) throw notFound('approval', id);
    await this.record(caller, state, [input]);
    return this.approvals.get(caller, id);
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
    const forOne = (['editedArgs', 'standing'] as const).find((field) => decision[field] != null);
    if (forOne && approvals.length > 1) {
      throw badInput(`The run asks about several calls. Name the one that ${forOne} is for in decisions.`);
    }
    return this.record(
      caller,
      state,
      approvals.map(({ id }) => ({ ...decision, approvalId: id })),
    );
  }

  private async record(caller: Caller, state: RunState, inputs: Schema.DecisionInput[]): Promise<Run> {
    const decisions: Decision[] = [];
    for (const input of inputs) decisions.push(await this.checker.check(caller, state, input));
    // Two requests that grant standing approvals must lock them in one order.
    const toolOf = ({ approvalId, standing }: Decision) => {
      const approval = standing && state.approvals.find(({ id }) => id === approvalId);
      return (approval?.delegated ?? state.calls.find(({ id }) => id === approval?.toolCallId))?.name ?? '';
    };
    decisions.sort((a, b) => toolOf(a).localeCompare(toolOf(b), 'en'));

    return this.lock.changeRun(state.run, async (record, session) => {
      for (const decision of decisions) await session.decide(record, decision, caller);
    });
  }
}
