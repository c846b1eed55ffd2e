import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Outbox } from '../../outbox/index.js';
import { Database, type Sql, Settings } from '../../platform/index.js';
import {
  type Committed,
  hasEnded,
  insertRun,
  isTask,
  loadRun,
  rootSessionOf,
  type RunState,
  ToolCall,
} from '../../sessions/index.js';
import { besideItsReceipt, type CallResult, notRun } from '../calls/call-results.js';
import { payByStanding } from '../calls/pay-by-standing.js';
import { isSameCall, mayRepeatEarlier } from '../calls/repeats.js';
import { SessionLock } from '../commands/session-lock.js';
import { endCall } from '../transitions/calls.js';
import { amendReport, childOf, lineageOf, rootCreatedAtOf } from '../waits/children.js';
import type { Question } from '../waits/waits.js';
import { AfterCommit } from '../worker/after-commit.js';
import { LeasedRun } from '../worker/leased-run.js';
import { followUpOf, giveReceipt, holdCall, takeResult } from './task-transitions.js';

// Children of one run may work side by side, and have no session's lock in common.
const TAKE_TURN = `SELECT pg_advisory_xact_lock(hashtextextended('tercet tasks ' || $1, 0))`;

// A task that ended after a run was accepted may still be a receipt to its model, and to all that comes of that run.
// And a follow-up is there to tell of its own task, not to begin anew that or one that may have happened.
const UNTOLD = `
  SELECT call."runId", call.name, call.args, call."proposedArgs", call.status
  FROM tercet.session JOIN tercet.run task ON task."sessionId" = session.id AND task.trigger = 'TASK'
    JOIN tercet.tool_call call ON call.id = task."parentCallId"
  WHERE session."parentId" = $1 AND (call.status = 'DEFERRED' OR call."finishedAt" > $2 OR task.id = $3
    OR $3 IS NOT NULL AND call.status = 'OUTCOME_UNKNOWN')`;

type Held = Pick<ToolCall, 'runId' | 'name' | 'args' | 'proposedArgs' | 'status'>;

/** Hands calls to tasks, and brings back what became of them. */
@Injectable()
export class Tasks implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly outbox: Outbox,
    private readonly afterCommit: AfterCommit,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.outbox.receive('child.ended', ({ runId }) => this.passUp(runId));
  }

  /** The task, its question or its debit, and the parent's receipt commit together, so a call has one task however often it is taken. */
  async start(leased: LeasedRun, call: ToolCall, question?: Question): Promise<void> {
    const { record, agent } = leased;
    const { run } = record;
    const lineage = { ...lineageOf(record, agent), parentSessionId: run.sessionId };
    // Its session hangs from the one that the user sees, where it is found when that is deleted.
    const own = { agent: run.agent, text: `A task for ${call.name}.`, lineage, parentSessionId: lineage.rootSessionId };
    const child = childOf(record, call, { ...own, role: 'SYSTEM', trigger: 'TASK' });
    const committed: Committed[] = [];

    await leased.commitWith(async (transaction) => {
      await leased.lockSession(transaction);
      await transaction.query(TAKE_TURN, [lineage.rootSessionId]);
      const refusal = await this.refusalOf(leased, call, transaction);
      if (refusal) return endCall(record, call, refusal);
      if (call.rule && !call.needsApproval && !(await payByStanding(transaction, record, call))) return;

      const accepted = (await insertRun(transaction, child))!;
      const session = (await this.lock.within(transaction, child.sessionId))!;
      const task = await session.load(accepted.run.id);
      holdCall(task, record, record.calls[call.position]!, question);
      await session.write();
      committed.push({ ...accepted, due: undefined }, ...session.committed);
      giveReceipt(record, call, task);
    });
    for (const each of committed) this.afterCommit.deliver(each);
  }

  /**
   * Copies what an ended child holds to its parent's call. A task's first result also starts the follow-up, in the same
   * transaction, so a notice that comes twice finds nothing to do.
   */
  async passUp(runId: string): Promise<void> {
    const child = await loadRun(this.database, runId);
    const parent = child?.run.parentId && (await loadRun(this.database, child.run.parentId));
    if (!parent || !hasEnded(child.run)) return;
    await this.lock.with(rootSessionOf(child.run), async (root) => {
      const record = await (await root.descendant(parent.run.sessionId)).loadAtRest(parent.run.id);
      const call = record.calls.find(({ id }) => id === child.run.parentCallId)!;
      // Again, now that nothing which another delivery has written can be newer.
      const newest = (await loadRun(root.transaction, runId))!;
      if (!isTask(child.run)) return amendReport(record, call, newest);
      takeResult(record, call, newest);
      if (call.status !== 'DEFERRED') return;
      const above: RunState[] = [record];
      for (let id = record.run.parentId; id; id = above[0]!.run.parentId)
        above.unshift((await loadRun(root.transaction, id))!);
      await root.accept(followUpOf(newest, above));
    });
  }

  /** Why the call may not go to a task. It is also asked before the user is, who must not approve what is then refused. */
  async refusalOf(
    { record: { run }, agent }: LeasedRun,
    call: ToolCall,
    sql: Sql = this.database,
  ): Promise<CallResult | undefined> {
    const { followUp } = run.lineage ?? {};
    const held = await sql.query<Held>(UNTOLD, [rootSessionOf(run), rootCreatedAtOf(run), followUp?.taskId]);
    const twin = mayRepeatEarlier(run, agent.tools.find(call.name))
      ? undefined
      : held.find((other) => isSameCall(other, call));
    if (twin?.status === 'DEFERRED') {
      const waits = alreadyAsked('It still waits, and the user will be told the outcome.');
      return twin.runId === run.id ? besideItsReceipt(waits) : waits;
    }
    if (twin) return alreadyAsked(`It has ended as ${twin.status}.`);
    const { sessionTasks: most, followUpChain } = this.settings.limits;
    if (followUp && followUp.count >= followUpChain) {
      return notRun(
        `Not done: ${followUpChain} tasks have followed each other with no word from the user (limits.followUpChain).`,
      );
    }
    if (held.filter(({ status }) => status === 'DEFERRED').length < most) return undefined;
    return notRun(`Not done: this conversation already has ${most} unfinished tasks (limits.sessionTasks).`);
  }
}

function alreadyAsked(state: string): CallResult {
  return notRun(`This was asked for earlier in the conversation, so it was not asked for again. ${state}`);
}
