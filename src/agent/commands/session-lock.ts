import { Injectable } from '@nestjs/common';
import { Database, notFound, Settings, type Transaction } from '../../platform/index.js';
import {
  commitRun,
  type Committed,
  type LockedRow,
  lockRun,
  lockSession,
  type Run,
  type RunRecord,
  streamedText,
} from '../../sessions/index.js';
import { cancelRun } from '../transitions/endings.js';
import { Outbox } from '../worker/outbox.js';

/** A session that nothing else can change until the transaction ends. */
export class LockedSession {
  /** Delivered once the transaction has committed. */
  readonly committed: Committed[] = [];

  constructor(
    readonly transaction: Transaction,
    readonly row: LockedRow,
    private readonly leaseMs: number,
  ) {}

  async load(runId: string): Promise<RunRecord> {
    const record = await lockRun(this.transaction, runId);
    if (!record) throw notFound('run', runId);
    return record;
  }

  async save(record: RunRecord): Promise<Run> {
    const change = record.takeChange();
    if (!change) return record.run;
    const committed = await commitRun(this.transaction, change, this.leaseMs);
    if (!committed) throw new Error(`The run ${record.run.id} changed under its lock.`);
    this.committed.push(committed);
    return committed.run;
  }

  /** Changes the record, which is then to be saved. */
  async cancel(record: RunRecord): Promise<void> {
    cancelRun(record, await streamedText(this.transaction, record.run));
  }
}

/** How everything but a run's own worker changes a session: one transaction each, and the first to get the lock wins. */
@Injectable()
export class SessionLock {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly settings: Settings,
  ) {}

  /** Undefined if there is no such session. */
  async with<T>(sessionId: string, work: (session: LockedSession) => Promise<T>): Promise<T | undefined> {
    const outcome = await this.database.transaction(async (transaction) => {
      const row = await lockSession(transaction, sessionId);
      const session = row && new LockedSession(transaction, row, this.settings.leaseMs);
      return session && { result: await work(session), committed: session.committed };
    });
    for (const committed of outcome?.committed ?? []) this.outbox.deliver(committed);
    return outcome?.result;
  }

  async changeRun(
    { id, sessionId }: Pick<Run, 'id' | 'sessionId'>,
    change: (record: RunRecord, session: LockedSession) => unknown,
  ): Promise<Run> {
    const run = await this.with(sessionId, async (session) => {
      const record = await session.load(id);
      await change(record, session);
      return session.save(record);
    });
    if (!run) throw notFound('run', id);
    return run;
  }
}
