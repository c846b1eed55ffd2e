import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { NotYet, Outbox } from '../../outbox/index.js';
import { Database, notFound, type Schema, Settings, type Transaction } from '../../platform/index.js';
import {
  type Allowance,
  type CommitOptions,
  commitRun,
  type Committed,
  findChildren,
  findOpenTasks,
  grantStanding,
  hasEnded,
  insertRun,
  type LockedRow,
  lockRun,
  lockSession,
  type NewRun,
  type Run,
  type RunRecord,
  Session,
  streamedText,
} from '../../sessions/index.js';
import { cancelRun } from '../transitions/run-endings.js';
import { takeReport } from '../waits/children.js';
import { decide, type Decision } from '../waits/decide.js';
import { childrenAreOverdue, delegatedCalls, expireWaits, pendingApprovals } from '../waits/waits.js';
import { AfterCommit } from '../worker/after-commit.js';

interface Child {
  session: LockedSession;
  record: RunRecord;
}

/**
 * A session that nothing else can change until the transaction ends. Whatever is changed in its runs is committed then.
 * Its children's sessions are locked after it, and never the other way round: a child reaches its parent by the outbox.
 */
export class LockedSession {
  private readonly records = new Map<string, RunRecord>();
  private readonly children = new Map<string, LockedSession>();

  constructor(
    readonly transaction: Transaction,
    readonly row: LockedRow,
    private readonly options: CommitOptions,
    readonly committed: Committed[] = [],
  ) {}

  async load(runId: string): Promise<RunRecord> {
    const record = this.records.get(runId) ?? (await lockRun(this.transaction, runId));
    if (!record) throw notFound('run', runId);
    this.records.set(runId, record);
    return record;
  }

  /** For a change to a run that has ended or is paused. Any other would take it from its worker in the middle of a call. */
  async loadAtRest(runId: string): Promise<RunRecord> {
    const record = await this.load(runId);
    if (!hasEnded(record.run) && !record.run.pauseEndsAt) throw new NotYet();
    return record;
  }

  /** This session, or a hidden one below it. */
  async descendant(sessionId: string): Promise<LockedSession> {
    return sessionId === this.row.id ? this : (this.children.get(sessionId) ?? this.lockChild(sessionId));
  }

  /** Those that have not reported back. */
  async childrenOf(record: RunRecord): Promise<Child[]> {
    const callIds = delegatedCalls(record).map(({ id }) => id);
    const children: Child[] = [];
    for (const { id, sessionId } of callIds.length > 0 ? await findChildren(this.transaction, callIds) : []) {
      const session = await this.descendant(sessionId);
      children.push({ session, record: await session.load(id) });
    }
    return children;
  }

  /** A decision on a copy is also one on the approval that it stands for. Both hold, or neither does. */
  async decide(record: RunRecord, decision: Decision, decider: Caller): Promise<void> {
    const { delegated } = pendingApprovals(record).find(({ id }) => id === decision.approvalId) ?? {};
    if (!decide(record, decision, decider)) return;
    if (!delegated) return decision.standing && this.grant(record, decision.approvalId, decision.standing, decider);
    const child = (await this.childrenOf(record)).find((each) => each.record.run.id === delegated.runId);
    await child?.session.decide(child.record, { ...decision, approvalId: delegated.approvalId }, decider);
  }

  /** `actor` is null where a deadline or a failure is the cause. */
  async cancel(record: RunRecord, actor: Caller | null): Promise<void> {
    await this.cancelChildren(record, actor);
    cancelRun(record, await streamedText(this.transaction, record.run), actor);
  }

  async cancelChildren(record: RunRecord, actor: Caller | null = null, failure?: Schema.RunFailure): Promise<void> {
    for (const child of await this.childrenOf(record)) {
      await (hasEnded(child.record.run)
        ? child.session.cancelChildren(child.record)
        : child.session.cancel(child.record, actor));
      takeReport(record, child.record, failure);
    }
  }

  /** Those that were begun anywhere in this conversation. */
  async cancelTasks(actor: Caller): Promise<void> {
    for (const { id, sessionId } of await findOpenTasks(this.transaction, this.row.id)) {
      const session = await this.descendant(sessionId);
      const task = await session.load(id);
      if (!hasEnded(task.run)) await session.cancel(task, actor);
    }
  }

  async expire(record: RunRecord): Promise<void> {
    const message = 'It took longer than limits.delegationMs, and was cancelled.';
    if (childrenAreOverdue(record)) await this.cancelChildren(record, null, { code: 'EXPIRED', message });
    expireWaits(record);
  }

  /** Adds a run behind the unfinished ones. */
  async accept(message: NewRun): Promise<Run | undefined> {
    await this.write();
    const committed = await insertRun(this.transaction, message, { underLock: true });
    if (committed) this.committed.push(committed);
    return committed?.run;
  }

  async write(): Promise<void> {
    for (const child of this.children.values()) await child.write();
    for (const record of this.records.values()) {
      const change = record.takeChange();
      if (!change) continue;
      const committed = await commitRun(this.transaction, change, this.options);
      if (!committed) throw new Error(`The run ${record.run.id} changed under its lock.`);
      this.committed.push(committed);
    }
  }

  /** Those who follow the session hear only that it is gone, and not of what was changed just before. */
  async delete(): Promise<void> {
    await this.write();
    await this.transaction.manager.delete(Session, this.row.id);
    for (const committed of this.committed) committed.events = [];
  }

  private async grant(record: RunRecord, approvalId: string, terms: Allowance, decider: Caller): Promise<void> {
    const call = record.calls.find((each) => each.approvalId === approvalId)!;
    await grantStanding(this.transaction, record.run, call.name, terms);
    record.audit('standing.granted', decider, call);
  }

  private async lockChild(sessionId: string): Promise<LockedSession> {
    const row = await lockSession(this.transaction, sessionId);
    if (!row) throw notFound('session', sessionId);
    const session = new LockedSession(this.transaction, row, this.options, this.committed);
    this.children.set(sessionId, session);
    return session;
  }
}

/** How everything but a run's own worker changes a session: one transaction each, and the first to get the lock wins. */
@Injectable()
export class SessionLock {
  constructor(
    private readonly database: Database,
    private readonly afterCommit: AfterCommit,
    private readonly outbox: Outbox,
    private readonly settings: Settings,
  ) {}

  /** Undefined if there is no such session. */
  async with<T>(sessionId: string, work: (session: LockedSession) => Promise<T>): Promise<T | undefined> {
    const outcome = await this.database.transaction(async (transaction) => {
      const session = await this.within(transaction, sessionId);
      if (!session) return undefined;
      const result = await work(session);
      await session.write();
      return { result, committed: session.committed };
    });
    for (const committed of outcome?.committed ?? []) this.afterCommit.deliver(committed);
    return outcome?.result;
  }

  /** For one who has a transaction already, and will write the session and deliver what it commits. */
  async within(transaction: Transaction, sessionId: string): Promise<LockedSession | undefined> {
    const row = await lockSession(transaction, sessionId);
    return row && new LockedSession(transaction, row, { leaseMs: this.settings.leaseMs, outbox: this.outbox });
  }

  /** Returns the run as it was committed. */
  async changeRun(
    { id, sessionId }: Pick<Run, 'id' | 'sessionId'>,
    change: (record: RunRecord, session: LockedSession) => unknown,
  ): Promise<Run> {
    const changed = await this.with(sessionId, async (session) => {
      const record = await session.load(id);
      await change(record, session);
      return { record, session };
    });
    if (!changed) throw notFound('run', id);
    return changed.session.committed.findLast(({ run }) => run.id === id)?.run ?? changed.record.run;
  }
}
