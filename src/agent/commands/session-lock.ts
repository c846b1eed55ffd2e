import { Injectable } from '@nestjs/common';
import { Database, notFound, Settings, type Transaction } from '../../platform/index.js';
import {
  commitRun,
  type Committed,
  insertRun,
  type LockedRow,
  lockRun,
  lockSession,
  type NewRun,
  type Run,
  type RunRecord,
  streamedText,
} from '../../sessions/index.js';
import { cancelRun } from '../transitions/run-endings.js';
import { AfterCommit } from '../worker/after-commit.js';

/** A session that nothing else can change until the transaction ends. Whatever is changed in its runs is committed then. */
export class LockedSession {
  readonly committed: Committed[] = [];
  private readonly records = new Map<string, RunRecord>();

  constructor(
    readonly transaction: Transaction,
    readonly row: LockedRow,
    private readonly leaseMs: number,
  ) {}

  async load(runId: string): Promise<RunRecord> {
    const record = this.records.get(runId) ?? (await lockRun(this.transaction, runId));
    if (!record) throw notFound('run', runId);
    this.records.set(runId, record);
    return record;
  }

  async cancel(record: RunRecord): Promise<void> {
    cancelRun(record, await streamedText(this.transaction, record.run));
  }

  /** Adds a run behind the unfinished ones. */
  async accept(message: NewRun): Promise<Run | undefined> {
    await this.write();
    const committed = await insertRun(this.transaction, message, true);
    if (committed) this.committed.push(committed);
    return committed?.run;
  }

  async write(): Promise<void> {
    for (const record of this.records.values()) {
      const change = record.takeChange();
      if (!change) continue;
      const committed = await commitRun(this.transaction, change, this.leaseMs);
      if (!committed) throw new Error(`The run ${record.run.id} changed under its lock.`);
      this.committed.push(committed);
    }
  }
}

/** How everything but a run's own worker changes a session: one transaction each, and the first to get the lock wins. */
@Injectable()
export class SessionLock {
  constructor(
    private readonly database: Database,
    private readonly afterCommit: AfterCommit,
    private readonly settings: Settings,
  ) {}

  /** Undefined if there is no such session. */
  async with<T>(sessionId: string, work: (session: LockedSession) => Promise<T>): Promise<T | undefined> {
    const outcome = await this.database.transaction(async (transaction) => {
      const row = await lockSession(transaction, sessionId);
      if (!row) return undefined;
      const session = new LockedSession(transaction, row, this.settings.leaseMs);
      const result = await work(session);
      await session.write();
      return { result, committed: session.committed };
    });
    for (const committed of outcome?.committed ?? []) this.afterCommit.deliver(committed);
    return outcome?.result;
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
