import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Outbox } from '../../outbox/index.js';
import { Database } from '../../platform/index.js';
import { type Committed, hasEnded, insertRun, type Run, type ToolCall } from '../../sessions/index.js';
import { SessionLock } from '../commands/session-lock.js';
import { startCall } from '../transitions/calls.js';
import { AfterCommit } from '../worker/after-commit.js';
import type { LeasedRun } from '../worker/leased-run.js';
import { childOf, hearChildren, lineageOf } from './children.js';

/** Starts a run's children, and takes in what they have to say. */
@Injectable()
export class ChildRuns implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly outbox: Outbox,
    private readonly afterCommit: AfterCommit,
  ) {}

  onModuleInit(): void {
    this.outbox.receive('children.changed', ({ runId }) => this.hear(runId));
  }

  /** The child is made by the commit that marks the call as started, so a call has one child however often it is taken. */
  async start(leased: LeasedRun, call: ToolCall, agent: string, task: string): Promise<void> {
    const { record } = leased;
    const { run } = record;
    const lineage = { ...lineageOf(record, leased.agent), agents: [...(run.lineage?.agents ?? []), run.agent] };
    const own = { agent, text: task, trigger: 'DELEGATION', lineage, parentSessionId: run.sessionId } as const;
    let child: Committed | undefined;
    await leased.commitWith(async (transaction) => {
      await leased.lockSession(transaction);
      child = await insertRun(transaction, childOf(record, call, own));
      startCall(record, call);
    });
    if (child) this.afterCommit.deliver(child);
  }

  /** A parent that is queued or with a worker is left alone. When it next waits, it sends itself a notice. */
  private async hear(runId: string): Promise<void> {
    const [parent] = await this.database.query<Pick<Run, 'sessionId'>>(
      'SELECT "sessionId" FROM tercet.run WHERE id = $1',
      [runId],
    );
    if (!parent) return;
    await this.lock.with(parent.sessionId, async (session) => {
      const record = await session.load(runId);
      if (hasEnded(record.run)) return session.cancelChildren(record);
      if (!record.run.pauseEndsAt) return;
      const children = await session.childrenOf(record);
      // One that failed may have left children of its own, which are part of its report.
      for (const child of children) if (hasEnded(child.record.run)) await child.session.cancelChildren(child.record);
      hearChildren(
        record,
        children.map((child) => child.record),
      );
    });
  }
}
