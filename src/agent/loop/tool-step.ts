import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { DatabaseFault, type Transaction } from '../../platform/index.js';
import type { ToolCall } from '../../sessions/index.js';
import { type Tool, type ToolContext, ToolError, ToolFault } from '../../tools/index.js';
import { mayRun, type Verdict } from '../calls/call-policy.js';
import { type CallResult, failed, outcomeUnknown, succeeded } from '../calls/call-results.js';
import { explainFailure } from '../calls/explain-failure.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { toolContextOf } from '../calls/tool-context.js';
import { askAgain, endCall, startCall, wasSent } from '../transitions/calls.js';
import { ChildRuns } from '../waits/child-runs.js';
import { approvalOf, pauseForApproval, type Question } from '../waits/waits.js';
import type { LeasedRun } from '../worker/leased-run.js';
import { StoreStep } from './store-step.js';

/** The preview is no longer the one that was approved. */
const CHANGED = Symbol('changed');
type Attempt = CallResult | typeof CHANGED;
type ReadyCall = Extract<Verdict, { tool: Tool }>;

/** Carries a result out of a transaction that must not commit. */
class RolledBack extends Error {
  constructor(readonly result: Attempt) {
    super('The tool did not succeed.');
  }
}

/** Asks about calls, and runs each in the way that its effect needs in order to happen at most once. */
@Injectable()
export class ToolStep {
  constructor(
    private readonly connections: ToolConnections,
    private readonly results: StoreStep,
    private readonly children: ChildRuns,
  ) {}

  /** Previews the calls that need approval, and pauses the run to ask about them together. */
  async ask(leased: LeasedRun, calls: ToolCall[]): Promise<void> {
    const { record, agent, interrupted } = leased;
    leased.commitSoon();
    const previews: Omit<Question, 'expiresAt'>[] = [];
    for (const call of calls) {
      leased.checkTime();
      const verdict = await mayRun(record, call, agent);
      if (verdict.kind === 'refuse') endCall(record, call, verdict.result);
      if (!('tool' in verdict)) continue;
      const { tool, input } = verdict;
      try {
        const preview = await this.connections.preview(tool, input, toolContextOf(record.run, call.id, interrupted));
        previews.push({ toolCallId: call.id, preview, inputSchema: tool.inputSchema });
      } catch (error) {
        interrupted.throwIfAborted();
        endCall(record, call, failed(explainFailure(tool, error)));
      }
    }
    const expiresAt = new Date(Date.now() + agent.limits.approvalLifeMs);
    const questions = previews.map((preview) => ({ ...preview, expiresAt }));
    if (questions.length > 0) pauseForApproval(record, questions);
  }

  async run(leased: LeasedRun, calls: ToolCall[]): Promise<void> {
    leased.interrupted.throwIfAborted();
    // A call that was approved runs: the user has been told that it will.
    if (calls.some((call) => call.status === 'PENDING' && !call.approvalId && !call.clientAnswer)) leased.checkTime();
    await Promise.all(calls.map((call) => this.runOne(leased, call)));
  }

  private async runOne(leased: LeasedRun, call: ToolCall): Promise<void> {
    const ready = await mayRun(leased.record, call, leased.agent);
    if (ready.kind === 'refuse') return this.record(leased, call, ready.result);
    if (ready.kind === 'delegate') return this.children.start(leased, call, ready.agent, ready.task);
    if (ready.kind === 'ask') throw new Error(`The call ${call.id} was about to run without its approval.`);
    if (ready.tool.effect === 'database') return this.runInTransaction(leased, ready);

    const context = this.contextOf(leased, call);
    // A call that was sent may already have changed what its preview shows.
    const objection = wasSent(call) ? undefined : await this.recheck(leased, ready, context);
    if (objection) return this.record(leased, call, objection);

    // For an external tool this commit is both the mark that it was sent, and the last check of the lease.
    startCall(leased.record, call);
    await leased.commit();
    this.record(leased, call, await this.execute(leased, ready, context));
    await leased.commit();
  }

  /** The tool's writes, its result and its event commit together. The session is locked last, after the tool. */
  private async runInTransaction(leased: LeasedRun, ready: ReadyCall): Promise<void> {
    const { call } = ready;
    startCall(leased.record, call);
    await leased.commit();
    const work = async (transaction: Transaction) => {
      const context = { ...this.contextOf(leased, call), db: transaction.manager };
      const result =
        (await this.recheck(leased, ready, context, transaction)) ??
        (await this.execute(leased, ready, context, transaction));
      if (result === CHANGED || result.status !== 'SUCCEEDED') throw new RolledBack(result);
      this.record(leased, call, result);
    };
    try {
      const askedAt = Date.now();
      await this.connections.use(leased.record.run, leased.interrupted, () => {
        leased.discount(Date.now() - askedAt);
        return leased.commitWith(work);
      });
    } catch (error) {
      if (!(error instanceof RolledBack)) throw error;
      this.record(leased, call, error.result);
    }
  }

  /** Nothing, if the call needed no approval or would still do what was approved. */
  private async recheck(
    leased: LeasedRun,
    ready: ReadyCall,
    context: ToolContext,
    transaction?: Transaction,
  ): Promise<Attempt | undefined> {
    const approval = approvalOf(leased.record, ready.call);
    if (!approval) return undefined;
    try {
      const { tool, input } = ready;
      const preview = await (transaction
        ? tool.preview(input, { ...context, db: transaction.manager })
        : this.connections.preview(tool, input, context));
      return isDeepStrictEqual(preview.data, approval.preview.data) ? undefined : CHANGED;
    } catch (error) {
      await rethrowIfInfrastructureFailed(leased, error, transaction);
      return failed(explainFailure(ready.tool, error));
    }
  }

  private async execute(
    leased: LeasedRun,
    { call, tool, input }: ReadyCall,
    context: ToolContext,
    transaction?: Transaction,
  ): Promise<CallResult> {
    let result: CallResult;
    try {
      result = succeeded(await this.connections.withDbIfRead(tool, context, (own) => tool.execute(input, own)));
      // A deferred constraint, or an SQL error that the tool swallowed, fails here as the tool's fault and not in our commit.
      await transaction?.query('SET CONSTRAINTS ALL IMMEDIATE');
    } catch (error) {
      await rethrowIfInfrastructureFailed(leased, error, transaction);
      const why = explainFailure(tool, error);
      // A ToolError speaks only for this try, and not for one that a crash cut off.
      const mayHaveHappened = wasSent(call) || (tool.effect === 'external' && !(error instanceof ToolError));
      result = mayHaveHappened ? outcomeUnknown(why) : failed(why);
      if (!mayHaveHappened && error instanceof ToolError && error.card) result.card = error.card;
    }
    await leased.reach('after-tool');
    return result;
  }

  private record(leased: LeasedRun, call: ToolCall, result: Attempt): void {
    if (result === CHANGED) askAgain(leased.record, call);
    else endCall(leased.record, call, this.results.shorten(leased, call, result));
  }

  private contextOf({ record, lost }: LeasedRun, call: ToolCall): ToolContext {
    return toolContextOf(record.run, call.id, lost, approvalOf(record, call)?.decider ?? undefined);
  }
}

/** Throws if the tool only failed because the run was lost or its transaction's connection died: it will run again. */
async function rethrowIfInfrastructureFailed(
  leased: LeasedRun,
  error: unknown,
  transaction: Transaction | undefined,
): Promise<void> {
  leased.lost.throwIfAborted();
  // After a timeout the connection may be busy with the tool's query.
  if (error instanceof ToolFault) return;
  await transaction?.query('SELECT 1').catch((probe: unknown) => {
    if (probe instanceof DatabaseFault) throw probe;
  });
}
