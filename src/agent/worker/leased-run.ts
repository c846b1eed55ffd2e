import type { Ledger, Spend, SpendEntry } from '../../ledger/index.js';
import type { RequestUsage } from '../../llm/index.js';
import type { Database, Sql, Transaction } from '../../platform/index.js';
import { type CommitOptions, commitRun, type Committed, lockSession, type RunRecord } from '../../sessions/index.js';
import type { Agent } from '../definitions/agent.js';
import { outOfTime } from '../loop/run-stopped.js';
import type { AfterCommit } from './after-commit.js';
import type { FaultPoint, FaultPoints } from './fault-points.js';
import { transactionName } from './leases.js';
import { LiveText } from './live-text.js';
import type { Lease } from './run-queue.js';
import type { TextFlusher } from './text-flusher.js';

/** About as long as a quick model takes to begin, so that its first words and what came before share a commit. */
const SOON_MS = 30;

/** The run was cancelled, deleted or taken by another worker. */
export class RunLost extends Error {}

export interface RunDependencies extends CommitOptions {
  database: Database;
  afterCommit: AfterCommit;
  flusher: TextFlusher;
  faultPoints: FaultPoints;
  ledger: Ledger;
}

/** A run for as long as this worker has its lease. Its writes go one at a time, and after one fails none follows. */
export class LeasedRun {
  /** Set before the first step. Resolving it can take seconds, during which the lease must be renewed. */
  agent!: Agent;
  readonly lease: Lease;
  readonly text: LiveText;
  private readonly losing = new AbortController();
  private readonly interrupting = new AbortController();
  /** Not yet known to be committed. */
  private readonly spent = new Set<SpendEntry>();
  private workBeganAt: number;
  private writes: Promise<unknown> = Promise.resolve();
  private queuedWrites = 0;
  private soon: NodeJS.Timeout | undefined;

  constructor(
    readonly record: RunRecord,
    private readonly dependencies: RunDependencies,
  ) {
    this.lease = { id: record.run.id, epoch: record.run.epoch };
    this.workBeganAt = Date.now() - record.run.workedMs;
    this.text = new LiveText(this, dependencies.flusher);
  }

  /** Aborted once nothing more may be written. It stops even a running tool. */
  get lost(): AbortSignal {
    return this.losing.signal;
  }

  /** Aborted when the run is lost, and when it should stop at work that can simply be done again, such as a model call. */
  get interrupted(): AbortSignal {
    return this.interrupting.signal;
  }

  get workedMs(): number {
    return Date.now() - this.workBeganAt;
  }

  get isWriting(): boolean {
    return this.queuedWrites > 0;
  }

  interrupt(reason: unknown): void {
    this.interrupting.abort(reason);
  }

  abandon(reason: unknown): void {
    clearTimeout(this.soon);
    this.losing.abort(reason);
    this.interrupt(reason);
  }

  /** The entry goes with the next commit. */
  spend(purpose: Spend['purpose'], usage: RequestUsage): void {
    const { id: runId, tenantId, userId, agent } = this.record.run;
    const entry = this.dependencies.ledger.entryOf({ ...usage, runId, tenantId, userId, agent, purpose, audioMs: 0 });
    this.spent.add(entry);
    this.record.spend(entry);
  }

  /** For when no commit follows, as after a cancel: what was spent is recorded all the same. */
  writeSpend(): Promise<void> {
    return this.dependencies.ledger.write([...this.spent]);
  }

  /** Time that the run spent waiting behind others is not its own work. */
  discount(waitedMs: number): void {
    this.workBeganAt += waitedMs;
  }

  checkTime(): void {
    const { runWorkingMs } = this.agent.limits;
    if (this.workedMs >= runWorkingMs) throw outOfTime(runWorkingMs);
  }

  reach(point: FaultPoint): Promise<void> | void {
    return this.dependencies.faultPoints.listener?.(point, this.lease.id);
  }

  /** Commits what has changed in the record by the time that the earlier writes are done. */
  commit(): Promise<void> {
    clearTimeout(this.soon);
    this.soon = undefined;
    return this.inTurn(async () => this.deliver(await this.write(this.dependencies.database, true)));
  }

  /** For changes that nothing waits on. A failure is noticed through `lost`. */
  commitSoon(): void {
    this.soon ??= setTimeout(() => void this.commit().catch(() => undefined), SOON_MS);
  }

  /**
   * Commits `work` together with what it changes in the record. After an error the record may be ahead of the rows, so the
   * worker drops it. A caller may go on only after an error that `work` threw before it changed anything.
   */
  async commitWith(work: (transaction: Transaction) => Promise<void>): Promise<void> {
    await this.commit();
    const inTransaction = async (transaction: Transaction) => {
      await work(transaction);
      const committed = await this.write(transaction, false);
      await this.reach('before-commit');
      return committed;
    };
    await this.deliver(
      await this.dependencies.database.transaction(inTransaction, { name: transactionName(this.lease) }),
    );
  }

  /** For work that takes another lock before its commit: the session's comes first everywhere. */
  async lockSession(transaction: Transaction): Promise<void> {
    if (!(await lockSession(transaction, this.record.run.sessionId))) throw new RunLost();
  }

  /** Runs `write` after those before it. A write that reports an error may have landed, so it is never tried again. */
  inTurn(write: () => Promise<void> | void): Promise<void> {
    this.queuedWrites += 1;
    const done = this.writes.then(write).finally(() => (this.queuedWrites -= 1));
    this.writes = done.catch((error: unknown) => this.abandon(error));
    return done;
  }

  private async write(sql: Sql, commitsItself: boolean): Promise<Committed | undefined> {
    this.lost.throwIfAborted();
    const change = this.record.takeChange();
    if (!change) return undefined;
    if (commitsItself) await this.reach('before-commit');
    const committed = await commitRun(
      sql,
      { ...change, run: { ...change.run, workedMs: this.workedMs } },
      this.dependencies,
    );
    if (!committed) throw new RunLost();
    return committed;
  }

  private async deliver(committed: Committed | undefined): Promise<void> {
    if (!committed) return;
    for (const entry of committed.change?.spend ?? []) this.spent.delete(entry);
    await this.reach('after-commit');
    this.dependencies.afterCommit.deliver(committed);
  }
}
