import { Injectable } from '@nestjs/common';
import { type RunState, type StoredRule, ToolCall } from '../../sessions/index.js';
import { updateCall } from '../transitions/calls.js';
import { approvalOf } from '../waits/waits.js';
import { LeasedRun } from '../worker/leased-run.js';
import { mayRun, type Verdict, whyMustAskOthers } from './call-policy.js';
import { failed } from './call-results.js';
import { explainFailure } from './explain-failure.js';
import { ToolConnections } from './tool-connections.js';
import { approvedContextOf } from './tool-context.js';
import { isWrite } from './writes.js';

/** A rule may read what has changed since the model made the call, or since it was approved. So it is applied again then. */
@Injectable()
export class RuleCheck {
  constructor(private readonly connections: ToolConnections) {}

  /** The verdict on a call that is about to be asked about or run. The rule can only ask for more than it did. */
  async verdictOn(leased: LeasedRun, { position }: ToolCall, signal: AbortSignal): Promise<Verdict> {
    const { record, agent } = leased;
    const call = record.calls[position]!;
    const verdict = await mayRun(record, call, agent);
    if (!('tool' in verdict) || !mayBeStale(record, call)) return verdict;
    let rule: StoredRule | undefined;
    try {
      const { approvedBy: _approvedBy, ...context } = approvedContextOf(record, call, signal);
      rule = await this.connections.ruleFor(verdict.tool, verdict.input, context);
    } catch (error) {
      signal.throwIfAborted();
      return { kind: 'refuse', result: failed(explainFailure(verdict.tool, error)) };
    }
    const stricter = stricterTerms(record, call, rule);
    return stricter ? mayRun(record, updateCall(record, call, stricter), agent) : verdict;
  }
}

function mayBeStale(state: RunState, call: ToolCall): boolean {
  if (call.status === 'RUNNING') return false;
  const followsWrite = (other: ToolCall) => other.messageId === call.messageId && isWrite(other) && other.startedAt;
  return state.approvals.some(({ toolCallId }) => toolCallId === call.id) || state.calls.some(followsWrite);
}

function stricterTerms(state: RunState, call: ToolCall, rule: StoredRule | undefined): Partial<ToolCall> | undefined {
  const decider = approvalOf(state, call)?.decider;
  if (decider) return whyMustAskOthers(rule, decider, state.run) ? { rule, approvalId: null } : undefined;
  if (!rule || (call.rule?.approvers && !rule.approvers)) return undefined;
  return { rule, needsApproval: call.needsApproval || !rule.standing };
}
