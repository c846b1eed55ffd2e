import { randomUUID } from 'node:crypto';
import type { INestApplicationContext } from '@nestjs/common';
import {
  CancelRunCommand,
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
  loadRun,
  type Run,
  RunsService,
  usageOf,
} from '../sessions/index.js';
import { WRITING_FILE_TOOLS } from './file-tools.js';
import { Transcript } from './transcript.js';

interface Turn {
  run: Run;
  transcript: Transcript;
  cursor: number;
}

/**
 * One user in one session, through the commands that the API uses. Each step resolves when the run has ended or
 * asks something, and approves the file tools on its way. When `signal` aborts, it cancels the run and rejects.
 */
export class Conversation {
  readonly sessionId: string;
  private readonly threadId = randomUUID();
  private readonly turns: Turn[] = [];

  constructor(
    private readonly app: INestApplicationContext,
    private readonly caller: Caller,
    private readonly signal: AbortSignal,
    private readonly onEvent?: (event: EventBody, transcript: Transcript) => void,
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
    return this.follow(turn);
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
    const records = await Promise.all(this.turns.map(({ run }) => loadRun(this.app.get(Database), run.id)));
    return usageOf(...records.filter((record) => record !== undefined));
  }

  /** A child's calls come before the result of the call that asked for it, as if they were the parent's own. */
  private async take(event: EventBody, transcript: Transcript): Promise<void> {
    const [child] =
      event.type === 'TOOL_CALL_RESULT' ? await findChildren(this.app.get(Database), [event.toolCallId]) : [];
    const run = child && (await this.app.get(RunsService).get(this.caller, child.id));
    for await (const page of run && hasEnded(run) ? this.app.get(EventReader).followRun(run, 0, this.signal) : []) {
      for (const { body } of page) if (body.type.startsWith('TOOL_CALL_')) await this.take(body, transcript);
    }
    transcript.add(event);
    this.onEvent?.(event, transcript);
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

    const onFiles = transcript.questions.filter(({ call }) => WRITING_FILE_TOOLS.includes(call.name));
    return onFiles.length > 0
      ? this.decide(onFiles.map(({ approvalId }) => ({ approvalId, approve: true })))
      : transcript;
  }
}
