import { Injectable } from '@nestjs/common';
import { type Caller, can, ownerOf, RateLimiter } from '../../auth/index.js';
import { Database, DEFAULT_AGENT, isUniqueViolation, notFound, Settings, TercetError } from '../../platform/index.js';
import {
  type Accepted,
  insertRun,
  isPaused,
  isWaitingNews,
  type NewRun,
  type Run,
  RunsService,
  SessionsService,
} from '../../sessions/index.js';
import { ToolRegistry } from '../../tools/index.js';
import { Budgets } from '../budgets/budgets.js';
import { Agents, noSuchAgent } from '../definitions/agents.js';
import { AfterCommit } from '../worker/after-commit.js';
import { RunWorker } from '../worker/run-worker.js';
import { checkClientTools } from './check-client-tools.js';
import { checkMessage, type StartRun } from './check-message.js';
import { MessageAttachments, type ReadMessage } from './message-attachments.js';
import { checkReplaceable, replaceTurn } from './replace-turn.js';
import { type LockedSession, SessionLock } from './session-lock.js';

const UNTYPED_AMONG = `SELECT FROM tercet.run WHERE id = ANY ($1::uuid[]) AND trigger <> 'MESSAGE'`;

/** Accepts a message. Once this returns, the message and its run are stored, and a worker will get to it. */
@Injectable()
export class StartRunCommand {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly afterCommit: AfterCommit,
    private readonly worker: RunWorker,
    private readonly runs: RunsService,
    private readonly rateLimiter: RateLimiter,
    private readonly sessions: SessionsService,
    private readonly agents: Agents,
    private readonly budgets: Budgets,
    private readonly registry: ToolRegistry,
    private readonly media: MessageAttachments,
    private readonly settings: Settings,
  ) {}

  async execute(caller: Caller, input: StartRun): Promise<Run> {
    const { limits } = this.settings;
    const message: NewRun = {
      ...checkMessage(caller, input, limits),
      agent: input.agent ?? DEFAULT_AGENT,
      agentIsAssumed: input.agent == null,
      clientTools: checkClientTools(input.clientTools ?? [], this.registry, limits),
    };
    try {
      await this.rateLimiter.count(caller, 'runs');
      // A repeat is looked for first, to spare it a second transcription and a second turn at `beforeRun`.
      const first = (message.attachmentIds ?? this.agents.hasRules) && (await this.firstRunOf(message));
      if (first) return first;
      if (input.replaceRunId != null) return await this.edit(message, input.replaceRunId, input);
      return await this.accept(await this.admit(message, input), input);
    } catch (error) {
      // A repeat gets its first run, whatever would refuse a new message. What the repeat cancelled was rolled back.
      const refused = error instanceof TercetError || isUniqueViolation(error);
      const first = refused && (await this.firstRunOf(message));
      if (first) return first;
      throw error;
    }
  }

  private async firstRunOf({ caller, requestId }: NewRun): Promise<Run | null | undefined> {
    return requestId ? this.runs.findByRequest(caller, requestId) : undefined;
  }

  /** An edit adds no run to the session's queue that it does not take out, so it needs no room. */
  private async edit(sent: NewRun, runId: string, input: StartRun): Promise<Run> {
    const source = await this.runs.get(sent.caller, runId, 'run.continue');
    if ((input.sessionId ?? input.threadId) != null && source.sessionId !== sent.sessionId)
      throw notFound('run of this session', runId);
    checkReplaceable(source);
    if (source.trigger !== 'MESSAGE')
      throw new TercetError('CONFLICT', 'Nobody typed that message, so it cannot be edited.');

    const place = { sessionId: source.sessionId, newSession: undefined, agent: input.agent ?? source.agent };
    const message = await this.admit({ ...sent, ...place, agentIsAssumed: false }, input);
    const run = await this.lock.with(source.sessionId, async (session) => {
      rejectIfBusy(session, input);
      const accepted = await replaceTurn(session, { runId: source.id, how: 'edit', message }, this.settings.limits);
      await this.media.claim(session.transaction, message, accepted);
      return accepted;
    });
    if (!run) throw notFound('run', runId);
    return run;
  }

  /** Finds the agent, reads the attachments, and asks `beforeRun`. None of it holds a lock. */
  private async admit(sent: NewRun, { sessionId, threadId }: StartRun): Promise<ReadMessage> {
    const { caller, attachmentIds } = sent;
    // With no rules there is only one agent, and the statement that stores the message checks that the session has it.
    const mustLook = sent.agentIsAssumed && this.agents.hasRules && (sessionId ?? threadId) != null;
    const session = mustLook ? await this.sessions.find(caller, sent.sessionId) : undefined;
    if (session === null && !sent.newSession) throw notFound('session', sent.sessionId);
    const agent = session?.agent ?? sent.agent;
    const { stages } = await this.agents.get(agent, caller);
    await this.budgets.admit(caller, agent);

    const message = attachmentIds ? await this.media.read(sent, attachmentIds, stages) : sent;
    await this.agents.admit(caller, agent, message.text);
    return { ...message, agent };
  }

  private async accept(message: ReadMessage, input: StartRun): Promise<Run> {
    return (await this.acceptIfIdle(message)) ?? this.acceptUnderLock(message, input);
  }

  private async acceptIfIdle(message: ReadMessage): Promise<Run | undefined> {
    if (!message.attachmentIds) return this.acceptAndBegin(message);
    const committed = await this.database.transaction(async (transaction) => {
      const inserted = await insertRun(transaction, message);
      if (inserted) await this.media.claim(transaction, message, inserted.run);
      return inserted;
    });
    if (committed) this.afterCommit.deliver(committed);
    return committed?.run;
  }

  /** The usual case is one statement, which also gives this process's worker the lease if it is idle. */
  private async acceptAndBegin(message: ReadMessage): Promise<Run | undefined> {
    const begin = this.worker.reserve(ownerOf(message.caller), message.agent);
    let accepted: Accepted | undefined;
    try {
      accepted = await insertRun(this.database, message, { leaseMs: begin && this.settings.leaseMs });
      if (accepted) this.afterCommit.deliver(accepted);
      return accepted?.run;
    } finally {
      begin?.(accepted?.taken);
    }
  }

  private async acceptUnderLock(message: ReadMessage, input: StartRun): Promise<Run> {
    const run = await this.lock.with(message.sessionId, async (session) => {
      const { row } = session;
      if (row.parentId || !can(message.caller, 'session.use', row)) return undefined;
      if (message.agentIsAssumed && !this.agents.knows(row.agent)) throw noSuchAgent(row.agent);
      await this.makeRoom(session, message.caller, input);
      const accepted = await session.accept(message);
      if (accepted) await this.media.claim(session.transaction, message, accepted);
      return accepted;
    });
    if (!run) throw notFound('session', message.sessionId);
    return run;
  }

  private async makeRoom(
    session: LockedSession,
    caller: Caller,
    { whenBusy = 'QUEUE', rejectIfAwaitingApproval }: StartRun,
  ): Promise<void> {
    const { queue } = session.row;
    rejectIfBusy(session, { whenBusy });

    let unfinished = queue.length;
    // Only the oldest can be paused.
    for (const runId of whenBusy === 'REPLACE' ? queue : queue.slice(0, 1)) {
      const record = await session.load(runId);
      if (rejectIfAwaitingApproval && record.run.status === 'AWAITING_APPROVAL')
        throw busy('waits for an approval. Decide it first.');
      if (whenBusy === 'REPLACE' ? isWaitingNews(record.run) : !isPaused(record.run)) continue;
      await session.cancel(record, caller);
      unfinished -= 1;
    }
    const most = this.settings.limits.sessionWaitingRuns;
    if (unfinished <= most) return;
    // Follow-ups and scheduled runs have limits of their own, and must not keep the user out.
    const untyped = await session.transaction.query(UNTYPED_AMONG, [queue.slice(1)]);
    if (unfinished - untyped.length > most)
      throw busy(`already has ${most} waiting runs (limits.sessionWaitingRuns). Wait for some to end.`);
  }
}

function rejectIfBusy({ row }: LockedSession, { whenBusy }: Pick<StartRun, 'whenBusy'>): void {
  if (row.queue.length > 0 && whenBusy === 'REJECT') throw busy('has an unfinished run. Wait for it, or cancel it.');
}

function busy(why: string): TercetError {
  return new TercetError('SESSION_BUSY', `The session ${why}`);
}
