import { Injectable } from '@nestjs/common';
import { type Caller, owns } from '../../auth/index.js';
import { Database, isUniqueViolation, notFound, Settings, type Sql, TercetError } from '../../platform/index.js';
import { type Committed, insertRun, isPaused, type NewRun, type Run, RunsService } from '../../sessions/index.js';
import { AttachmentsService } from '../../storage/index.js';
import { ToolRegistry } from '../../tools/index.js';
import { Outbox } from '../worker/outbox.js';
import { checkClientTools } from './check-client-tools.js';
import { checkMessage, type StartRun } from './check-message.js';
import { MessageAttachments } from './message-attachments.js';
import { RateLimiter } from './rate-limiter.js';
import { type LockedSession, SessionLock } from './session-lock.js';

/** Accepts a message. Once this returns, the message and its run are stored, and a worker will get to it. */
@Injectable()
export class StartRunCommand {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly outbox: Outbox,
    private readonly runs: RunsService,
    private readonly rateLimiter: RateLimiter,
    private readonly registry: ToolRegistry,
    private readonly attachments: AttachmentsService,
    private readonly media: MessageAttachments,
    private readonly settings: Settings,
  ) {}

  async execute(caller: Caller, input: StartRun): Promise<Run> {
    const { limits } = this.settings;
    const message: NewRun = {
      ...checkMessage(caller, input, limits),
      clientTools: checkClientTools(input.clientTools ?? [], this.registry, limits),
    };
    try {
      await this.rateLimiter.count(caller);
      if (!message.attachmentIds) return await this.accept(message, input);
      // A repeat is looked for first, to spare it a second transcription.
      return (
        (await this.firstRunOf(message)) ??
        (await this.accept(await this.media.read(message, message.attachmentIds), input))
      );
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

  private async accept(message: NewRun, input: StartRun): Promise<Run> {
    return (await this.acceptIfIdle(message)) ?? this.acceptUnderLock(message, input);
  }

  /** The usual case: one statement, unless there are attachments to claim with it. */
  private async acceptIfIdle(message: NewRun): Promise<Run | undefined> {
    const committed = message.attachmentIds
      ? await this.database.transaction((transaction) => this.insert(transaction, message, false))
      : await insertRun(this.database, message, false);
    if (committed) this.outbox.deliver(committed);
    return committed?.run;
  }

  private async acceptUnderLock(message: NewRun, input: StartRun): Promise<Run> {
    const run = await this.lock.with(message.sessionId, async (session) => {
      if (!owns(message.caller, session.row)) return undefined;
      await this.makeRoom(session, input);
      const committed = await this.insert(session.transaction, message, true);
      if (committed) session.committed.push(committed);
      return committed?.run;
    });
    if (!run) throw notFound('session', message.sessionId);
    return run;
  }

  private async insert(transaction: Sql, message: NewRun, evenIfBusy: boolean): Promise<Committed | undefined> {
    const { attachmentIds, sessionId } = message;
    const committed = await insertRun(transaction, message, evenIfBusy);
    if (committed && attachmentIds) await this.attachments.claim(transaction, attachmentIds, sessionId);
    return committed;
  }

  private async makeRoom(session: LockedSession, { whenBusy = 'QUEUE', sparesApproval }: StartRun): Promise<void> {
    const { queue } = session.row;
    if (queue.length > 0 && whenBusy === 'REJECT') throw busy('has an unfinished run. Wait for it, or cancel it.');

    let unfinished = queue.length;
    // Only the oldest can be paused.
    for (const runId of whenBusy === 'REPLACE' ? queue : queue.slice(0, 1)) {
      const record = await session.load(runId);
      if (sparesApproval && record.run.status === 'AWAITING_APPROVAL')
        throw busy('waits for an approval. Decide it first.');
      if (whenBusy !== 'REPLACE' && !isPaused(record.run)) continue;
      await session.cancel(record);
      await session.save(record);
      unfinished -= 1;
    }
    const most = this.settings.limits.sessionWaitingRuns;
    if (unfinished > most)
      throw busy(`already has ${most} waiting runs (limits.sessionWaitingRuns). Wait for some to end.`);
  }
}

function busy(why: string): TercetError {
  return new TercetError('SESSION_BUSY', `The session ${why}`);
}
