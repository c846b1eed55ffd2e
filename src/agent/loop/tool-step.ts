import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { DatabaseFault, type Transaction } from '../../platform/index.js';
import { debitStanding, isTask, type ToolCall } from '../../sessions/index.js';
import { type Tool, type ToolContext, ToolError, ToolFault } from '../../tools/index.js';
import { mayRun, type Verdict, whyEditEscapes } from '../calls/call-policy.js';
import { type CallResult, failed, notRun, outcomeUnknown, succeeded } from '../calls/call-results.js';
import { explainFailure } from '../calls/explain-failure.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { approvedContextOf, toolContextOf } from '../calls/tool-context.js';
import { reconcile } from '../outcomes/reconcile.js';
import { Tasks } from '../tasks/tasks.js';
import { askAgain, endCall, requireApproval, startCall, updateCall, wasSent } from '../transitions/calls.js';
import { ChildRuns } from '../waits/child-runs.js';
import { approvalOf, pauseForApproval, type Question } from '../waits/waits.js';
import type { LeasedRun } from '../worker/leased-run.js';
import { StoreStep } from './store-step.js';

/** The preview is no longer the one that was approved. */
const CHANGED = Symbol('changed');
type Attempt = CallResult | typeof CHANGED;
type Preview = Pick<Question, 'toolCallId' | 'preview' | 'inputSchema'>;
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
    private readonly tasks: Tasks,
  ) {}

  /** Previews the calls that need approval. The user is asked about theirs together, and others each through a task. */
  async ask(leased: LeasedRun, calls: ToolCall[]): Promise<void> {
    const { record, agent } = leased;
    leased.commitSoon();
    const terms = ({ rule }: ToolCall, askedAt: number) => ({
      rule,
      expiresAt: new Date(askedAt + (rule?.expiresInMs ?? agent.limits.approvalLifeMs)),
      afterUntrusted: record.run.untrusted.length > 0 ? record.run.untrusted : null,
    });
    const own: [ToolCall, Preview][] = [];
    for (const call of calls) {
      const preview = await this.preview(leased, call);
      if (!preview) continue;
      if (!call.rule?.approvers || isTask(record.run)) own.push([call, preview]);
      else await this.tasks.start(leased, call, { ...preview, ...terms(call, Date.now()) });
    }
    const askedAt = Date.now();
    const questions = own.map(([call, preview]) => ({ ...preview, ...terms(call, askedAt) }));
    if (questions.length > 0) pauseForApproval(record, questions);
  }

  async run(leased: LeasedRun, calls: ToolCall[]): Promise<void> {
    leased.interrupted.throwIfAborted();
    // A call that was approved runs: the user has been told that it will.
    if (calls.some((call) => call.status === 'PENDING' && !call.approvalId && !call.clientAnswer)) leased.checkTime();
    await Promise.all(calls.map((call) => this.runOne(leased, call)));
  }

  /** Nothing if the call has ended instead. */
  private async preview(leased: LeasedRun, call: ToolCall): Promise<Preview | undefined> {
    const { record, agent, interrupted } = leased;
    leased.checkTime();
    const verdict = await mayRun(record, call, agent);
    if (verdict.kind === 'refuse') endCall(record, call, verdict.result);
    if (!('tool' in verdict)) return undefined;
    const { tool, input } = verdict;
    try {
      const preview = await this.connections.preview(tool, input, toolContextOf(record.run, call.id, interrupted));
      return { toolCallId: call.id, preview, inputSchema: tool.inputSchema };
    } catch (error) {
      interrupted.throwIfAborted();
      endCall(record, call, failed(explainFailure(tool, error)));
      return undefined;
    }
  }

  private async runOne(leased: LeasedRun, call: ToolCall): Promise<void> {
    const { record } = leased;
    const ready = await mayRun(record, call, leased.agent);
    if (ready.kind === 'refuse') return this.record(leased, call, await this.reconciled(leased, call, ready.result));
    if (ready.kind === 'delegate') return this.children.start(leased, call, ready.agent, ready.task);
    if (ready.kind === 'ask') return requireApproval(record, call);

    // A call that was sent may already have changed what its rule and its preview see.
    let objection: Attempt | undefined = wasSent(call) ? undefined : await this.recheckEdit(leased, ready);
    if (!wasSent(call) && ready.tool.effect !== 'database') objection ??= await this.recheck(leased, ready);
    if (objection) return this.record(leased, call, objection);

    if (!(await this.start(leased, ready))) return;
    if (ready.tool.effect === 'database') return this.runInTransaction(leased, ready);
    this.record(leased, call, await this.reconciled(leased, call, await this.execute(leased, ready)));
    await leased.commit();
  }

  /**
   * For an external tool this commit is both the mark that it was sent, and the last check of the lease. False if no
   * standing approval pays for a call that needs one.
   */
  private async start(leased: LeasedRun, { kind, call }: ReadyCall): Promise<boolean> {
    const { record } = leased;
    if (kind !== 'debit') {
      startCall(record, call);
      await leased.commit();
      return true;
    }
    let allowanceId: string | undefined;
    await leased.commitWith(async (transaction) => {
      await leased.lockSession(transaction);
      allowanceId = await debitStanding(transaction, record.run, call);
      if (!allowanceId) return requireApproval(record, call);
      startCall(record, updateCall(record, call, { allowanceId }));
      record.audit('standing.used', record.run.caller, call);
    });
    return allowanceId !== undefined;
  }

  /** The tool's writes, its result and its event commit together. The session is locked last, after the tool. */
  private async runInTransaction(leased: LeasedRun, ready: ReadyCall): Promise<void> {
    const { call } = ready;
    const work = async (transaction: Transaction) => {
      const result =
        (await this.recheck(leased, ready, transaction)) ?? (await this.execute(leased, ready, transaction));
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

  /** The process that took the decision may have lacked the tool, and so could not apply its rule to the edit. */
  private async recheckEdit(leased: LeasedRun, { call, tool, input }: ReadyCall): Promise<CallResult | undefined> {
    const editor = call.proposedArgs && approvalOf(leased.record, call)?.decider;
    if (!editor) return undefined;
    try {
      const rule = await this.connections.ruleFor(tool, input, this.contextOf(leased, call));
      const why = whyEditEscapes(rule, editor, leased.record.run);
      return why ? notRun(`Not done. ${why}`) : undefined;
    } catch (error) {
      leased.lost.throwIfAborted();
      return failed(explainFailure(tool, error));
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
    { call, tool, input }: ReadyCall,
    transaction?: Transaction,
  ): Promise<CallResult> {
    const context = { ...this.contextOf(leased, call), ...(transaction && { db: transaction.manager }) };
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

  private async reconciled(leased: LeasedRun, { position }: ToolCall, result: CallResult): Promise<CallResult> {
    if (result.status !== 'OUTCOME_UNKNOWN') return result;
    const call = leased.record.calls[position]!;
    const found = await reconcile(
      leased.agent.tools.find(call.name),
      call,
      this.contextOf(leased, call),
      this.connections,
    );
    return found ?? result;
  }

  private record(leased: LeasedRun, call: ToolCall, result: Attempt): void {
    if (result === CHANGED) askAgain(leased.record, call);
    else endCall(leased.record, call, this.results.shorten(leased, call, result));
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
