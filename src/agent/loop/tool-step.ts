import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { DatabaseFault, type Transaction } from '../../platform/index.js';
import { isTask, type ToolCall } from '../../sessions/index.js';
import { type Tool, type ToolContext, ToolError, ToolFault } from '../../tools/index.js';
import type { Verdict } from '../calls/call-policy.js';
import { type CallResult, failed, outcomeUnknown, succeeded } from '../calls/call-results.js';
import { explainFailure } from '../calls/explain-failure.js';
import { payByStanding } from '../calls/pay-by-standing.js';
import { ProgressReporter } from '../calls/progress-reporter.js';
import { RuleCheck } from '../calls/rule-check.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { approvedContextOf } from '../calls/tool-context.js';
import { reconcile } from '../outcomes/reconcile.js';
import { Callbacks } from '../tasks/callbacks.js';
import { Tasks } from '../tasks/tasks.js';
import { askAgain, endCall, requireApproval, startCall, wasSent } from '../transitions/calls.js';
import { ChildRuns } from '../waits/child-runs.js';
import { approvalOf } from '../waits/waits.js';
import type { LeasedRun } from '../worker/leased-run.js';
import { StoreStep } from './store-step.js';

/** The preview is no longer the one that was approved. */
const CHANGED = Symbol('changed');
type Attempt = CallResult | typeof CHANGED;
type ReadyCall = Extract<Verdict, { tool: Tool }> & { callbackUrl?: string };

/** Carries a result out of a transaction that must not commit. */
class RolledBack extends Error {
  constructor(readonly result: Attempt) {
    super('The tool did not succeed.');
  }
}

/** Runs each call in the way that its effect needs in order to happen at most once. */
@Injectable()
export class ToolStep {
  constructor(
    private readonly connections: ToolConnections,
    private readonly results: StoreStep,
    private readonly children: ChildRuns,
    private readonly rules: RuleCheck,
    private readonly tasks: Tasks,
    private readonly callbacks: Callbacks,
    private readonly progress: ProgressReporter,
  ) {}

  async run(leased: LeasedRun, calls: ToolCall[]): Promise<void> {
    leased.interrupted.throwIfAborted();
    // A call that was approved runs: the user has been told that it will.
    if (calls.some((call) => call.status === 'PENDING' && !call.approvalId && !call.clientAnswer)) leased.checkTime();
    await Promise.all(calls.map((call) => this.runOne(leased, call)));
  }

  private async runOne(leased: LeasedRun, call: ToolCall): Promise<void> {
    const { record } = leased;
    const verdict = await this.rules.verdictOn(leased, call, leased.lost);
    if (verdict.kind === 'refuse') return this.finish(leased, call, verdict.result);
    if (verdict.kind === 'delegate') return this.children.start(leased, call, verdict.agent, verdict.task);
    if (verdict.kind === 'ask') return requireApproval(record, call);

    const isDeferred = call.runsAs !== null && !isTask(record.run);
    const inTransaction = call.effect === 'database' && !isDeferred;
    // A call that was sent may already have changed what its preview shows.
    const objection = wasSent(call) || inTransaction ? undefined : await this.recheck(leased, verdict);
    if (objection) return this.finish(leased, call, objection);
    if (isDeferred) return this.tasks.start(leased, verdict.call);

    const ready =
      call.runsAs === 'callback' ? { ...verdict, callbackUrl: await this.callbacks.urlOf(record.run) } : verdict;
    if (!(await this.start(leased, ready))) return;
    if (inTransaction) return this.runInTransaction(leased, ready);
    await this.finish(leased, call, await this.execute(leased, ready));
    await leased.commit();
  }

  /**
   * For an external tool this commit is both the mark that it was sent, and the last check of the lease. False if no
   * standing approval pays for a call that needs one.
   */
  private async start(leased: LeasedRun, { kind, call }: ReadyCall): Promise<boolean> {
    const { record } = leased;
    if (kind === 'debit') {
      await leased.commitWith(async (transaction) => {
        await leased.lockSession(transaction);
        if (await payByStanding(transaction, record, call)) startCall(record, call);
      });
    } else {
      startCall(record, call);
      await leased.commit();
    }
    return record.calls[call.position]?.status === 'RUNNING';
  }

  /** The tool's writes, its result and its event commit together. The session is locked last, after the tool. */
  private async runInTransaction(leased: LeasedRun, ready: ReadyCall): Promise<void> {
    const { call } = ready;
    const work = async (transaction: Transaction) => {
      const result =
        (await this.recheck(leased, ready, transaction)) ?? (await this.execute(leased, ready, transaction));
      if (result === CHANGED || result.status !== 'SUCCEEDED') throw new RolledBack(result);
      if (ready.callbackUrl) await this.callbacks.afterStart(leased, transaction, call, result);
      else this.record(leased, call, result);
    };
    try {
      const askedAt = Date.now();
      await this.connections.useFor(ready.tool, leased.record.run, leased.interrupted, () => {
        leased.discount(Date.now() - askedAt);
        return leased.commitWith(work);
      });
    } catch (error) {
      if (!(error instanceof RolledBack)) throw error;
      await this.finish(leased, call, error.result);
    }
  }

  /** Nothing, if the call needed no approval or would still do what was approved. */
  private async recheck(leased: LeasedRun, ready: ReadyCall, transaction?: Transaction): Promise<Attempt | undefined> {
    const approval = approvalOf(leased.record, ready.call);
    if (!approval) return undefined;
    try {
      const { call, tool, input } = ready;
      const context = this.contextOf(leased, call);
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
    { call, tool, input, callbackUrl }: ReadyCall,
    transaction?: Transaction,
  ): Promise<CallResult> {
    const progress = this.progress.feedFor(leased.record.run, call);
    const own = {
      progress: progress.report,
      ...(callbackUrl && { callbackUrl }),
      ...(transaction && { db: transaction.manager }),
    };
    const context = { ...this.contextOf(leased, call), ...own };
    let result: CallResult;
    try {
      result = succeeded(await this.connections.withDbIfRead(tool, context, (inner) => tool.execute(input, inner)));
      // A deferred constraint, or an SQL error that the tool swallowed, fails here as the tool's fault and not in our commit.
      await transaction?.query('SET CONSTRAINTS ALL IMMEDIATE');
    } catch (error) {
      await rethrowIfInfrastructureFailed(leased, error, transaction);
      const why = explainFailure(tool, error);
      // A ToolError speaks only for this try, and not for one that a crash cut off.
      const mayHaveHappened = wasSent(call) || (tool.effect === 'external' && !(error instanceof ToolError));
      result = mayHaveHappened ? outcomeUnknown(why) : failed(why);
      if (!mayHaveHappened && error instanceof ToolError && error.card) result.card = error.card;
    } finally {
      progress.stop();
    }
    await leased.reach('after-tool');
    return result;
  }

  /** For a result that comes outside any transaction. */
  private async finish(leased: LeasedRun, { position }: ToolCall, result: Attempt): Promise<void> {
    const { record, agent } = leased;
    const call = record.calls[position]!;
    if (result === CHANGED) return askAgain(record, call);
    if (call.runsAs === 'callback' && call.status === 'RUNNING' && !call.clientAnswer) {
      return leased.commitWith((transaction) => this.callbacks.afterStart(leased, transaction, call, result));
    }
    const isUnknown = result.status === 'OUTCOME_UNKNOWN';
    const found =
      isUnknown && (await reconcile(agent.tools.find(call.name), call, this.contextOf(leased, call), this.connections));
    this.record(leased, call, found || result);
  }

  private record(leased: LeasedRun, call: ToolCall, result: CallResult): void {
    endCall(leased.record, call, this.results.shorten(leased, call, result));
  }

  private contextOf({ record, lost }: LeasedRun, call: ToolCall): ToolContext {
    return approvedContextOf(record, record.calls[call.position]!, lost);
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
