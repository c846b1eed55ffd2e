import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { DatabaseFault, type Transaction } from '../../platform/index.js';
import type { ToolCall } from '../../sessions/index.js';
import { type ToolContext, ToolError, ToolFault } from '../../tools/index.js';
import { approvalOf, askAgain } from '../transitions/approvals.js';
import { type Ending, failed, outcomeUnknown, succeeded } from '../transitions/call-endings.js';
import { endCall, startCall, wasSent } from '../transitions/calls.js';
import type { HeldRun } from '../worker/held-run.js';
import { explainFailure } from './explain-failure.js';
import { type ReadyCall, readyCall } from './ready-call.js';
import { StoreStep } from './store-step.js';
import { toolContextOf } from './tool-context-of.js';
import { TransactionSlots } from './transaction-slots.js';

/** The preview is no longer the one that was approved. */
const CHANGED = Symbol('changed');
type Result = Ending | typeof CHANGED;

/** Carries a result out of a transaction that must not commit. */
class RolledBack extends Error {
  constructor(readonly result: Result) {
    super('The tool did not succeed.');
  }
}

/** Runs calls, each in the way that its effect needs in order to happen at most once. */
@Injectable()
export class ToolStep {
  constructor(
    private readonly slots: TransactionSlots,
    private readonly results: StoreStep,
  ) {}

  async run(held: HeldRun, calls: ToolCall[]): Promise<void> {
    held.interrupted.throwIfAborted();
    await Promise.all(calls.map((call) => this.runOne(held, call)));
  }

  private async runOne(held: HeldRun, call: ToolCall): Promise<void> {
    const ready = await readyCall(held.record, call, held.agent.tools);
    if (!('tool' in ready)) return this.record(held, call, ready);
    if (ready.tool.effect === 'database') return this.runInTransaction(held, ready);

    const context = this.contextOf(held, call);
    // A call that was sent may already have changed what its preview shows.
    const objection = wasSent(call) ? undefined : await this.recheck(held, ready, context);
    if (objection) return this.record(held, call, objection);

    // For an external tool this commit is both the mark that it was sent, and the last check of the lease.
    startCall(held.record, call);
    await held.commit();
    this.record(held, call, await this.execute(held, ready, context));
    await held.commit();
  }

  /** The tool's writes, its result and its event commit together. The session is locked last, after the tool. */
  private async runInTransaction(held: HeldRun, ready: ReadyCall): Promise<void> {
    const { call } = ready;
    startCall(held.record, call);
    await held.commit();
    const work = async (transaction: Transaction) => {
      const context = { ...this.contextOf(held, call), db: transaction.manager };
      const result =
        (await this.recheck(held, ready, context, transaction)) ??
        (await this.execute(held, ready, context, transaction));
      if (result === CHANGED || result.status !== 'SUCCEEDED') throw new RolledBack(result);
      this.record(held, call, result);
    };
    try {
      await this.slots.use(held.interrupted, () => held.commitWith(work));
    } catch (error) {
      if (!(error instanceof RolledBack)) throw error;
      this.record(held, call, error.result);
    }
  }

  /** Nothing, if the call needed no approval or would still do what was approved. */
  private async recheck(
    held: HeldRun,
    ready: ReadyCall,
    context: ToolContext,
    transaction?: Transaction,
  ): Promise<Result | undefined> {
    const approval = approvalOf(held.record, ready.call);
    if (!approval) return undefined;
    try {
      const preview = await ready.tool.preview(ready.input, context);
      return isDeepStrictEqual(preview.data, approval.preview.data) ? undefined : CHANGED;
    } catch (error) {
      await blameOnlyTheTool(held, error, transaction);
      return failed(explainFailure(ready.tool, error));
    }
  }

  private async execute(
    held: HeldRun,
    { call, tool, input }: ReadyCall,
    context: ToolContext,
    transaction?: Transaction,
  ): Promise<Ending> {
    let ending: Ending;
    try {
      ending = succeeded(await tool.execute(input, context));
      // A deferred constraint, or an SQL error that the tool swallowed, fails here as the tool's fault and not in our commit.
      await transaction?.query('SET CONSTRAINTS ALL IMMEDIATE');
    } catch (error) {
      await blameOnlyTheTool(held, error, transaction);
      const why = explainFailure(tool, error);
      // A ToolError speaks only for this try, and not for one that a crash cut off.
      const mayHaveHappened = wasSent(call) || (tool.effect === 'external' && !(error instanceof ToolError));
      ending = mayHaveHappened ? outcomeUnknown(why) : failed(why);
      if (!mayHaveHappened && error instanceof ToolError && error.card) ending.card = error.card;
    }
    await held.reach('after-tool');
    return ending;
  }

  private record(held: HeldRun, call: ToolCall, result: Result): void {
    if (result === CHANGED) askAgain(held.record, call);
    else endCall(held.record, call, this.results.shorten(held, call, result));
  }

  private contextOf({ record, lost }: HeldRun, call: ToolCall): ToolContext {
    return toolContextOf(record.run, call.id, lost, approvalOf(record, call)?.decider ?? undefined);
  }
}

/** Throws if the tool only failed because the run was lost or its transaction's connection died: it will run again. */
async function blameOnlyTheTool(held: HeldRun, error: unknown, transaction: Transaction | undefined): Promise<void> {
  held.lost.throwIfAborted();
  // After a timeout the connection may be busy with the tool's query.
  if (error instanceof ToolFault) return;
  await transaction?.query('SELECT 1').catch((probe: unknown) => {
    if (probe instanceof DatabaseFault) throw probe;
  });
}
