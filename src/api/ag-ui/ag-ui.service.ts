import { Injectable } from '@nestjs/common';
import type { ServerResponse } from 'node:http';
import { RegenerateCommand } from '../../agent/index.js';
import type { Caller } from '../../auth/index.js';
import {
  badInput,
  Database,
  EventStreams,
  parseInput,
  releaseBody,
  Settings,
  TercetError,
} from '../../platform/index.js';
import {
  type Conversation,
  hasEnded,
  inputIdOf,
  isPaused,
  loadConversation,
  requestIdOf,
  type Run,
} from '../../sessions/index.js';
import { MessageSender } from '../threads/message-sender.js';
import { type Thread, Threads } from '../threads/threads.js';
import { PauseAnswers } from './input/pause-answers.js';
import { partsOf, readMessages } from './input/read-messages.js';
import { forwardedProps, type RunAgentInput, type ThreadInput, type UserMessage } from './input/run-agent-input.js';
import { withEdits } from './input/with-edits.js';
import { type Start, ThreadFollower } from './output/thread-follower.js';

interface Request {
  caller: Caller;
  thread: Thread;
  input: RunAgentInput;
  props: ReturnType<typeof forwardedProps.parse>;
}

/** Turns a request on a thread into commands, and answers with its stream. A closed connection undoes none of them. */
@Injectable()
export class AgUiService {
  constructor(
    private readonly database: Database,
    private readonly threads: Threads,
    private readonly sender: MessageSender,
    private readonly answers: PauseAnswers,
    private readonly regenerate: RegenerateCommand,
    private readonly follower: ThreadFollower,
    private readonly streams: EventStreams,
    private readonly settings: Settings,
  ) {}

  async run(caller: Caller, input: RunAgentInput, response: ServerResponse): Promise<void> {
    const sent = input.forwardedProps;
    const props = parseInput(typeof sent === 'object' && sent ? sent : {}, forwardedProps, ['forwardedProps']);
    const thread = await this.threads.locate(caller, input.threadId);
    return this.serve(input, await this.carryOut({ caller, thread, input, props }), response);
  }

  async connect(caller: Caller, input: ThreadInput, response: ServerResponse): Promise<void> {
    return this.serve(input, await this.asItStands(await this.threads.locate(caller, input.threadId)), response);
  }

  private async carryOut(request: Request): Promise<Start> {
    const { caller, thread, input, props } = request;
    const { message, answers, endsInCalls } = readMessages(input.messages);
    const resume = input.resume ?? [];
    if (props.regenerateMessageId && resume.length === 0) {
      const { id } = await this.threads.getTurn(caller, thread, props.regenerateMessageId);
      const target = await this.regenerate.execute(caller, id);
      return { target, conversation: await this.load(thread, target) };
    }
    const isPlain = resume.length === 0 && answers.length === 0 && !endsInCalls;
    if (message && isPlain) return this.send(request, message, { withSnapshot: false });

    // Read before the pause ends, so that what follows reaches the client as events, after the snapshot.
    const before = await this.load(thread);
    if (!message && resume.length === 0 && before.runs.length === 0) {
      throw badInput('The thread is new, and messages has no message with the role "user".');
    }
    const decided = await this.answers.decide(caller, before, resume);
    const answered = (await this.answers.giveResults(caller, before, answers)) ?? decided;
    if (message && !before.runs.some(({ run }) => inputIdOf(run) === message.id)) {
      return this.send(request, message, { withSnapshot: true });
    }

    const target = newestUnfinished(before) ?? before.runs.at(-1)?.run;
    const resumed = answered && !isPaused(answered) && pausedRun(before)?.id === answered.id;
    return { target, resumed, conversation: resumed ? withEdits(before, resume) : await this.load(thread, target) };
  }

  /** While an interrupt is open the message is not accepted, and the stream only asks again. */
  private async send(
    request: Request,
    message: UserMessage,
    { withSnapshot }: { withSnapshot: boolean },
  ): Promise<Start> {
    const { thread } = request;
    try {
      const target = await this.start(request, message);
      if (target.replacedBy) return await this.asItStands(thread);
      // The usual case reads no history. A run that has begun belongs to a message that was sent before.
      if (!withSnapshot && !target.replaces && target.lastSeq === target.firstSeq) return { target };
      return { target, conversation: await this.load(thread, target) };
    } catch (error) {
      const conversation = error instanceof TercetError && error.code === 'SESSION_BUSY' && (await this.load(thread));
      if (conversation && pausedRun(conversation)) return { target: undefined, conversation };
      throw error;
    }
  }

  private async start({ caller, thread, input, props }: Request, message: UserMessage): Promise<Run> {
    const { replaceMessageId, timeZone, locale } = props;
    if (replaceMessageId === message.id)
      throw badInput('An edited message needs a new id. replaceMessageId is the old one.');
    const first = replaceMessageId && (await this.threads.findTurn(caller, thread, message.id));
    if (first) return first;
    const replaced = replaceMessageId ? await this.threads.getTurn(caller, thread, replaceMessageId) : undefined;
    const command = {
      ...thread.address,
      timeZone,
      locale,
      agent: input.agent,
      requestId: requestIdOf(thread.sessionId, message.id),
      replaceRunId: replaced?.id,
      context: input.context?.length ? input.context : undefined,
      clientTools: input.tools,
      rejectIfAwaitingApproval: true,
    };
    return this.sender.send(caller, command, partsOf(message));
  }

  private async asItStands(thread: Thread): Promise<Start> {
    const conversation = await this.load(thread);
    return { target: newestUnfinished(conversation), conversation };
  }

  private load({ sessionId }: Thread, target?: Run): Promise<Conversation> {
    return loadConversation(this.database, sessionId, this.settings.limits, target?.id);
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
