import { Injectable } from '@nestjs/common';
import { CancelRunCommand, sessionIdOfThread } from '../../agent/index.js';
import type { Caller } from '../../auth/index.js';
import { quoted, TercetError } from '../../platform/index.js';
import {
  inputIdOf,
  isWaitingNews,
  requestIdOf,
  type Run,
  runIdInInputId,
  RunsService,
  SessionsService,
} from '../../sessions/index.js';

/** Sessions have ids of version 5 or 7. A client's own, of version 4 or no UUID at all, costs no query. */
const SESSION_ID = /^[\da-f]{8}-[\da-f]{4}-[57][\da-f]{3}-[\da-f]{4}-[\da-f]{12}$/i;

export interface Thread {
  sessionId: string;
  /** How a command names it. */
  address: { threadId: string } | { sessionId: string };
}

/** A thread is a session under a name that the client chose. Any session's own id is such a name too. */
@Injectable()
export class Threads {
  constructor(
    private readonly sessions: SessionsService,
    private readonly runs: RunsService,
    private readonly cancel: CancelRunCommand,
  ) {}

  /** It is always the caller's own, and need not exist yet. */
  async locate(caller: Caller, threadId: string): Promise<Thread> {
    const sessionId = sessionIdOfThread(caller, threadId);
    const mayBeId = SESSION_ID.test(threadId) && !(await this.sessions.find(caller, sessionId));
    const named = mayBeId && (await this.sessions.find(caller, threadId));
    return named ? { sessionId: named.id, address: { sessionId: named.id } } : { sessionId, address: { threadId } };
  }

  /** The run that now stands for a user's message, after any edits. Null if the thread never had the message. */
  async findTurn(caller: Caller, { sessionId }: Thread, messageId: string): Promise<Run | null> {
    const runId = runIdInInputId(messageId);
    const first = await (runId
      ? this.runs.find(caller, runId)
      : this.runs.findByRequest(caller, requestIdOf(sessionId, messageId)));
    if (first?.sessionId !== sessionId) return null;
    const run = first.replacedBy ? await this.runs.get(caller, first.replacedBy) : first;
    if (inputIdOf(run) === messageId) return run;
    throw new TercetError('CONFLICT', 'That message has been replaced since. Load the conversation again.');
  }

  async getTurn(caller: Caller, thread: Thread, messageId: string): Promise<Run> {
    const run = await this.findTurn(caller, thread, messageId);
    if (!run)
      throw new TercetError('NOT_FOUND', `The conversation has no user's message with the id ${quoted(messageId)}.`);
    return run;
  }

  /** False if nothing was under way. The newest goes first, or cancelling one would start the next. */
  async stop(caller: Caller, threadId: string): Promise<boolean> {
    const { sessionId } = await this.locate(caller, threadId);
    const queue = (await this.sessions.find(caller, sessionId))?.queue ?? [];
    const runs = await Promise.all(queue.map((id) => this.runs.find(caller, id)));
    const underWay = runs.flatMap((run) => (run && !isWaitingNews(run) ? run.id : []));
    for (const id of underWay.toReversed()) await this.cancel.execute(caller, id);
    return underWay.length > 0;
  }
}
