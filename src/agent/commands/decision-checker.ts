import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import {
  badInput,
  Database,
  notFound,
  parseId,
  type Schema,
  Settings,
  storableJson,
  storableText,
  TercetError,
} from '../../platform/index.js';
import { type Allowance, Approval, loadRun, type RunState } from '../../sessions/index.js';
import { whyMustAskOthers } from '../calls/call-policy.js';
import { explainFailure } from '../calls/explain-failure.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { toolContextOf } from '../calls/tool-context.js';
import { Agents } from '../definitions/agents.js';
import { checkEditable, checkMayDecide, type Decision } from '../waits/decide.js';
import { checkSize } from './check-size.js';

const MOST_CALLS = 2 ** 31 - 1;

type Args = Record<string, unknown>;

/** Checks a decision before the session is locked, since an edit runs the tool's own code, which may be slow. */
@Injectable()
export class DecisionChecker {
  constructor(
    private readonly agents: Agents,
    private readonly database: Database,
    private readonly connections: ToolConnections,
    private readonly settings: Settings,
  ) {}

  async check(decider: Caller, state: RunState, input: Schema.DecisionInput): Promise<Decision> {
    const { approve, editedArgs } = input;
    const approvalId = parseId(input.approvalId, 'approvalId');
    const approval = state.approvals.find(({ id }) => id === approvalId);
    if (!approval) throw notFound('approval of this run', approvalId);
    checkMayDecide(decider, approval);

    checkSize('reason', input.reason?.length ?? 0, this.settings.limits);
    const reason = storableText(input.reason?.trim() ?? '') || null;
    const decision = { approvalId, approve, reason, standing: checkStanding(input, approval), edit: undefined };
    if (!approve || editedArgs == null) return decision;

    if (typeof editedArgs !== 'object' || Array.isArray(editedArgs))
      throw badInput('editedArgs must be a JSON object.');
    checkSize('editedArgs', JSON.stringify(editedArgs).length, this.settings.limits);
    return { ...decision, edit: await this.checkEdit(decider, state, approval, storableJson(editedArgs as Args)) };
  }

  /** Only the arguments, if the approval is closed or its tool is gone: deciding refuses the one, and the worker the other. */
  private async checkEdit(decider: Caller, state: RunState, approval: Approval, sent: Args): Promise<Decision['edit']> {
    const { run } = state;
    const { delegated, rule, status } = approval;
    const child = delegated && (await loadRun(this.database, delegated.runId));
    const original = child?.approvals.find(({ id }) => id === delegated?.approvalId);
    if (child && original) return this.checkEdit(decider, child, original, sent);

    const call = state.calls.find(({ id }) => id === approval.toolCallId);
    // What may not be edited need not be sent.
    const fixed = Object.entries(call?.args ?? {}).filter(([name]) => rule?.editable?.includes(name) === false);
    const args = { ...Object.fromEntries(fixed), ...sent };
    const requester = rule?.approvers ? run.caller : decider;
    const tool = call && status === 'PENDING' && (await this.agents.findTool(run.agent, requester, call.name));
    if (!tool) return { args };

    const parsed = await tool.parse(args);
    if (!parsed.ok) throw badInput(`editedArgs do not fit the tool "${tool.name}". ${parsed.problem}`);
    // Before the tool's code sees them: a preview of another order would show that order to the approver.
    checkEditable(approval, call.args, parsed.args);
    const context = toolContextOf(run, call.id, new AbortController().signal, requester);
    const unusable = (error: unknown) =>
      Promise.reject(badInput(`editedArgs cannot be used. ${explainFailure(tool, error)}`));

    const why = whyMustAskOthers(
      await this.connections.ruleFor(tool, parsed.input, context).catch(unusable),
      decider,
      run,
    );
    if (why) throw new TercetError('FORBIDDEN', `The edit changes who must approve the call. ${why}`);
    const preview = await this.connections.preview(tool, parsed.input, context).catch(unusable);
    return { args, canonical: parsed.args, preview };
  }
}

function checkStanding({ approve, standing }: Schema.DecisionInput, { rule, status }: Approval): Allowance | undefined {
  if (standing == null) return undefined;
  const { expiresAt = null, maxCalls = null, maxAmount = null } = standing;
  if (!approve) throw badInput('standing goes only with approve: true.');
  if (!rule?.standing) throw badInput("This call's rule allows no standing approval. Decide it without standing.");
  if (expiresAt && expiresAt <= new Date() && status === 'PENDING') throw badInput('standing.expiresAt has passed.');
  if (maxCalls !== null && (maxCalls < 1 || maxCalls > MOST_CALLS))
    throw badInput(`standing.maxCalls must be from 1 to ${MOST_CALLS}.`);
  if (maxAmount !== null && maxAmount <= 0) throw badInput('standing.maxAmount must be more than 0.');
  if (maxAmount !== null && rule.amount === undefined)
    throw badInput("This call's rule gives no amount, so standing.maxAmount would limit nothing. Use maxCalls.");
  return { expiresAt, maxCalls, maxAmount };
}
