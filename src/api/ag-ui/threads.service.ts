import { Injectable } from '@nestjs/common';
import type { ServerResponse } from 'node:http';
import { CancelRunCommand, sessionIdOfThread } from '../../agent/index.js';
import type { Caller } from '../../auth/index.js';
import { badInput, Database, EventStreams, releaseBody, Settings, TercetError } from '../../platform/index.js';
import {
  type Conversation,
  hasEnded,
  isPaused,
  isWaitingNews,
  loadConversation,
  type Run,
  RunsService,
  SessionsService,
} from '../../sessions/index.js';
import { MessageSender } from './input/message-sender.js';
import { PauseAnswers } from './input/pause-answers.js';
import { readMessages } from './input/read-messages.js';
import type { RunAgentInput, ThreadInput, UserMessage } from './input/run-agent-input.js';
import { withEdits } from './input/with-edits.js';
import { inputIdOf } from './message-ids.js';
import { type Start, ThreadFollower } from './output/thread-follower.js';

/** Turns a request on a thread into commands, and answers with its stream. A closed connection undoes none of them. */
@Injectable()
export class ThreadsService {
  constructor(
    private readonly database: Database,
    private readonly sessions: SessionsService,
    private readonly runs: RunsService,
    private readonly sender: MessageSender,
    private readonly answers: PauseAnswers,
    private readonly cancel: CancelRunCommand,
    private readonly follower: ThreadFollower,
    private readonly streams: EventStreams,
    private readonly settings: Settings,
  ) {}

  async run(caller: Caller, input: RunAgentInput, response: ServerResponse): Promise<void> {
    return this.serve(input, await this.carryOut(caller, input), response);
  }

  async connect(caller: Caller, input: ThreadInput, response: ServerResponse): Promise<void> {
    const conversation = await this.load(caller, input);
    return this.serve(input, { target: newestUnfinished(conversation), conversation }, response);
  }

  /** False if nothing was under way. The newest goes first, or cancelling one would start the next. */
  async stop(caller: Caller, threadId: string): Promise<boolean> {
    const queue = (await this.sessions.find(caller, sessionIdOfThread(caller, threadId)))?.queue ?? [];
    const runs = await Promise.all(queue.map((id) => this.runs.find(caller, id)));
    for (const run of runs.toReversed()) if (run && !isWaitingNews(run)) await this.cancel.execute(caller, run.id);
    return queue.length > 0;
  }

  private async carryOut(caller: Caller, input: RunAgentInput): Promise<Start> {
    const { message, answers, endsInCalls } = readMessages(input.messages);
    const resume = input.resume ?? [];
    const isPlain = resume.length === 0 && answers.length === 0 && !endsInCalls;
    if (message && isPlain) return this.send(caller, input, message, { withSnapshot: false });

    // Read before the pause ends, so that what follows reaches the client as events, after the snapshot.
    const before = await this.load(caller, input);
    if (!message && resume.length === 0 && before.runs.length === 0) {
      throw badInput('The thread is new, and messages has no message with the role "user".');
    }
    const decided = await this.answers.decide(caller, before, resume);
    const answered = (await this.answers.giveResults(caller, before, answers)) ?? decided;
    if (message && !before.runs.some(({ run }) => inputIdOf(run) === message.id)) {
      return this.send(caller, input, message, { withSnapshot: true });
    }

    const target = newestUnfinished(before) ?? before.runs.at(-1)?.run;
    const resumed = answered && !isPaused(answered) && pausedRun(before)?.id === answered.id;
    return {
      target,
      resumed,
      conversation: resumed ? withEdits(before, resume) : await this.load(caller, input, target),
    };
  }

  /** While an interrupt is open the message is not accepted, and the stream only asks again. */
  private async send(
    caller: Caller,
    input: RunAgentInput,
    message: UserMessage,
    { withSnapshot }: { withSnapshot: boolean },
  ): Promise<Start> {
    try {
      const target = await this.sender.send(caller, input, message);
      // The usual case reads no history. A run that has begun belongs to a message that was sent before.
      if (!withSnapshot && target.lastSeq === target.firstSeq) return { target };
      return { target, conversation: await this.load(caller, input, target) };
    } catch (error) {
      const conversation =
        error instanceof TercetError && error.code === 'SESSION_BUSY' && (await this.load(caller, input));
      if (conversation && pausedRun(conversation)) return { target: undefined, conversation };
      throw error;
    }
  }

  private load(caller: Caller, { threadId }: ThreadInput, target?: Run): Promise<Conversation> {
    return loadConversation(this.database, sessionIdOfThread(caller, threadId), this.settings.limits, target?.id);
  }

  /** The stream may last for minutes, so it keeps nothing of the request but its two ids. */
  private serve({ threadId, runId }: ThreadInput, start: Start, response: ServerResponse): Promise<void> {
    releaseBody(response.req);
    return this.streams.serve(response, {
      pages: (signal) => this.follower.pages({ threadId, runId }, start, signal),
      onRefusal: ({ code, message }) => ({ type: 'RUN_ERROR', code, message, timestamp: Date.now() }),
    });
  }
}

function newestUnfinished({ runs }: Conversation): Run | undefined {
  return runs.findLast(({ run }) => !hasEnded(run))?.run;
}

function pausedRun({ runs }: Conversation): Run | undefined {
  return runs.find(({ run }) => isPaused(run))?.run;
}
