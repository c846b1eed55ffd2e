import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplicationContext } from '@nestjs/common';
import {
  CancelRunCommand,
  ImportTurnCommand,
  type PastTurn,
  ResumeRunCommand,
  sessionIdOfThread,
  type StartRun,
  StartRunCommand,
} from '../agent/index.js';
import type { Caller } from '../auth/index.js';
import { Database, type Schema } from '../platform/index.js';
import {
  type EventBody,
  EventReader,
  findChildren,
  hasEnded,
  isTask,
  loadRun,
  type Run,
  RunsService,
  ToolCall,
  usageOf,
} from '../sessions/index.js';
import { WRITING_FILE_TOOLS } from './file-tools.js';
import { Transcript } from './transcript.js';

const POLL_MS = 50;

const NEXT = `
  SELECT (SELECT id FROM tercet.run WHERE "sessionId" = $1 AND turn = $2 + 1) AS id, EXISTS (
    SELECT FROM tercet.session JOIN tercet.run task ON task."sessionId" = session.id
      JOIN tercet.tool_call call ON call.id = task."parentCallId"
    WHERE session."parentId" = $1 AND call.status = 'DEFERRED' AND task."pauseEndsAt" IS NULL
  ) AS "isWorking"`;

interface ConversationOptions {
  /** Those are approved unasked. Without them, a tool of the same name is the team's own. */
  hasFileTools: boolean;
  onEvent?(event: EventBody, transcript: Transcript): void;
}

interface Turn {
  /** The user's, and then each follow-up. */
  run: Run;
  transcript: Transcript;
  cursor: number;
}

/**
 * One user in one session, through the commands that the API uses. Each step resolves when the run has ended or
 * asks something. It also waits for the follow-up of each task that is at work. When `signal` aborts, it cancels the
 * run that it follows, and rejects.
 */
export class Conversation {
  readonly sessionId: string;
  private readonly threadId = randomUUID();
  private readonly turns: Turn[] = [];
  private readonly runIds: string[] = [];

  constructor(
    private readonly app: INestApplicationContext,
    private readonly caller: Caller,
    private readonly signal: AbortSignal,
    private readonly options: ConversationOptions,
  ) {
    this.sessionId = sessionIdOfThread(caller, this.threadId);
  }

  get transcripts(): Transcript[] {
    return this.turns.map(({ transcript }) => transcript);
  }

  async say(message: StartRun): Promise<Transcript> {
    this.signal.throwIfAborted();
    const run = await this.app.get(StartRunCommand).execute(this.caller, { ...message, threadId: this.threadId });
    const turn = { run, transcript: new Transcript(), cursor: 0 };
    this.turns.push(turn);
    this.runIds.push(run.id);
    return this.follow(turn);
  }

  /** Adds a turn that has ended to the history, before anything is said. */
  import({ message, ...turn }: PastTurn): Promise<void> {
    return this.app
      .get(ImportTurnCommand)
      .execute(this.caller, { ...turn, message: { ...message, threadId: this.threadId } });
  }

  async decide(decisions: Schema.DecisionInput[]): Promise<Transcript> {
    const turn = this.turns.at(-1);
    if (!turn) throw new Error('Nothing has been said, so there is nothing to decide.');
    const { run, transcript } = turn;
    await this.app.get(ResumeRunCommand).execute(this.caller, { runId: run.id, decisions });
    const decided = decisions.map(({ approvalId }) => approvalId);
    transcript.questions = transcript.questions.filter(({ approvalId }) => !decided.includes(approvalId));
    return transcript.questions.length > 0 ? transcript : this.follow(turn);
  }

  async usage(): Promise<ReturnType<typeof usageOf>> {
    const records = await Promise.all(this.runIds.map((id) => loadRun(this.app.get(Database), id)));
    return usageOf(...records.filter((record) => record !== undefined));
  }

  /** A child's calls come before the result of the call that asked for it, as if they were the parent's own. */
  private async take(event: EventBody, transcript: Transcript): Promise<void> {
    const [child] =
      event.type === 'TOOL_CALL_RESULT' ? await findChildren(this.app.get(Database), [event.toolCallId]) : [];
    const run = child && (await this.app.get(RunsService).get(this.caller, child.id));
    for await (const page of run && hasEnded(run) && !isTask(run)
      ? this.app.get(EventReader).followRun(run, 0, this.signal)
      : []) {
      for (const { body } of page) if (body.type.startsWith('TOOL_CALL_')) await this.take(body, transcript);
    }
    transcript.add(event);
    this.options.onEvent?.(event, transcript);
  }

  /** False if no task is at work. Otherwise the turn goes on with its follow-up. */
  private async awaitFollowUp(turn: Turn): Promise<boolean> {
    const database = this.app.get(Database);
    for (; ; await sleep(POLL_MS, undefined, { signal: this.signal })) {
      const [next] = await database.query<{ id: string | null; isWorking: boolean }>(NEXT, [
        this.sessionId,
        turn.run.turn,
      ]);
      if (!next?.id && !next?.isWorking) return false;
      if (!next.id) continue;
      for (const { id } of turn.transcript.calls.filter(({ status }) => status === 'DEFERRED')) {
        const { status, card } = await database.manager.findOneByOrFail(ToolCall, { id });
        const value = { toolCallId: id, status, card: card! };
        if (status !== 'DEFERRED') await this.take({ type: 'CUSTOM', name: 'CardUpdated', value }, turn.transcript);
      }
      this.runIds.push(next.id);
      turn.run = await this.app.get(RunsService).get(this.caller, next.id);
      return true;
    }
  }

  private async follow(turn: Turn): Promise<Transcript> {
    const { run, transcript } = turn;
    for await (const page of this.app.get(EventReader).followRun(run, turn.cursor, this.signal)) {
      for (const { seq, body } of page) {
        turn.cursor = seq;
        await this.take(body, transcript);
      }
      if (transcript.questions.length > 0) break;
    }
    if (this.signal.aborted) await this.app.get(CancelRunCommand).execute(this.caller, run.id);
    this.signal.throwIfAborted();

    if (transcript.status === 'COMPLETED' && (await this.awaitFollowUp(turn))) return this.follow(turn);

    const onFiles = transcript.questions.filter(
      ({ call }) => this.options.hasFileTools && WRITING_FILE_TOOLS.includes(call.name),
    );
    return onFiles.length > 0
      ? this.decide(onFiles.map(({ approvalId }) => ({ approvalId, approve: true })))
      : transcript;
  }
}
