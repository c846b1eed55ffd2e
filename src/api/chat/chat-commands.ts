import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { validate as isUuid } from 'uuid';
import {
  AnswerClientToolsCommand,
  RegenerateCommand,
  ResumeRunCommand,
  RetryRunCommand,
  unansweredCalls,
} from '../../agent/index.js';
import type { Caller } from '../../auth/index.js';
import { badInput, notFound, parseInput, storableText, TercetError, unless } from '../../platform/index.js';
import {
  inputIdOf,
  Loaders,
  requestIdOf,
  type Run,
  runIdInInputId,
  RunsService,
  SessionsService,
} from '../../sessions/index.js';
import { type Attachment, kindOf } from '../../storage/index.js';
import { messageId } from '../threads/fields.js';
import { MessageSender, type Part } from '../threads/message-sender.js';
import { type Thread, Threads } from '../threads/threads.js';
import { type ChatRequest, readReply, readUserMessage, type Reply } from './chat-request.js';
import type { Received } from './chunk-writer.js';

/** The messages in which a pause may still be open. */
const LOOKED_BACK = 50;

interface Request extends ChatRequest {
  caller: Caller;
  thread: Thread;
}

/** The run whose message is to be streamed, and what the client has of that already. */
export interface Target {
  run: Run;
  received?: Received;
}

/** Turns what useChat posts into commands. Only an explicit edit or regenerate hides a turn, and never a shorter history. */
@Injectable()
export class ChatCommands {
  constructor(
    private readonly threads: Threads,
    private readonly sessions: SessionsService,
    private readonly runs: RunsService,
    private readonly loaders: Loaders,
    private readonly sender: MessageSender,
    private readonly resume: ResumeRunCommand,
    private readonly answer: AnswerClientToolsCommand,
    private readonly retry: RetryRunCommand,
    private readonly regenerate: RegenerateCommand,
  ) {}

  async carryOut(caller: Caller, body: ChatRequest): Promise<Target> {
    const request = { ...body, caller, thread: await this.threads.locate(caller, body.id) };
    const { messages, trigger } = request;
    if (messages.length === 0) throw badInput('messages is empty.');
    if (trigger === 'regenerate-message') return { run: await this.answerAnew(request) };

    const named = messages.findLastIndex(({ id, role }) => id === request.messageId && role === 'assistant');
    const index = named < 0 ? messages.length - 1 : named;
    if (messages[index]!.role !== 'assistant') return { run: await this.submit(request) };

    const reply = readReply(request, index);
    const run = await this.runOf(request, reply.runId);
    if (!run) throw notFound('message of this conversation', reply.runId);
    await this.endPause(caller, reply);
    return { run, received: reply.received };
  }

  private async submit(request: Request): Promise<Run> {
    const { caller, thread, messages, replaceMessageId } = request;
    const { id, parts } = lastUserMessage(request);
    const mayBeKnown = request.messageId === id || replaceMessageId || runIdInInputId(id);
    const known = mayBeKnown && (await this.threads.findTurn(caller, thread, id));
    if (known) return request.messageId === id || replaceMessageId === id ? this.edit(request, known, parts) : known;
    if (runIdInInputId(id)) throw notFound('message of this conversation', id);

    const replaced = replaceMessageId ? await this.threads.findTurn(caller, thread, replaceMessageId) : null;
    // An app that does not send answers by itself sends them with the next message, which would cancel their run.
    for (let index = Math.max(messages.length - LOOKED_BACK, 0); index < messages.length; index++) {
      const reply = messages[index]!.role === 'assistant' && readReply(request, index);
      if (!reply || reply.decisions.length + reply.answers.length === 0) continue;
      if (await this.runOf(request, reply.runId)) await this.endPause(caller, reply);
    }

    const run = await this.send(
      request,
      { requestId: requestIdOf(thread.sessionId, id), replaceRunId: replaced?.id },
      parts,
    );
    return run.replacedBy ? this.threads.getTurn(caller, thread, id) : run;
  }

  /** The message keeps its id, and a request that is sent again looks just like an edit. So only a change counts as one. */
  private async edit(request: Request, run: Run, parts: Part[]): Promise<Run> {
    const digest = createHash('sha256').update(JSON.stringify(parts)).digest('base64url');
    const likeness = run.requestId?.endsWith(`:${digest}`) ? 'same' : await this.compare(run, parts);
    if (likeness !== 'different' && !(await this.isNewest(request, run))) throw outdated();
    return likeness === 'same'
      ? run
      : this.send(request, { requestId: `edit:${run.id}:${digest}`, replaceRunId: run.id }, parts);
  }

  /** A file is stored converted, and may add lines to the text. So one that came as data is known only by its name. */
  private async compare(run: Run, parts: Part[]): Promise<'same' | 'alike' | 'different'> {
    const { text, attachmentIds } = await this.loaders.inputOfRun.load(run.id);
    const lines = parts.filter((part) => typeof part === 'string').map(storableText);
    const files = parts.filter((part) => typeof part !== 'string');
    const ids = files.map((file) => file?.value);
    if (lines.join('\n') === text && isDeepStrictEqual(ids, attachmentIds ?? [])) return 'same';

    const stored = await Promise.all((attachmentIds ?? []).map((id) => this.loaders.attachment.load(id)));
    const isSent = ({ name }: Attachment) => files.some((file) => !name || file?.name === name);
    const hasData = files.some((file) => file?.type !== 'file');
    const onlyAdds = stored.length < files.length || stored.some((each) => kindOf(each) === 'audio');
    const textFits = onlyAdds
      ? text !== lines.join('\n') && lines.every((line) => text.includes(line))
      : text === lines.join('\n');
    return hasData && textFits && stored.every(isSent) ? 'alike' : 'different';
  }

  private async isNewest({ caller, thread }: Request, { turn }: Run): Promise<boolean> {
    return turn === (await this.sessions.find(caller, thread.sessionId))?.turns;
  }

  private send(
    request: Request,
    own: { requestId: string; replaceRunId: string | undefined },
    parts: Part[],
  ): Promise<Run> {
    const { caller, thread, agent, timeZone, locale, context, clientTools } = request;
    return this.sender.send(
      caller,
      { ...thread.address, ...own, agent, timeZone, locale, context, clientTools },
      parts,
    );
  }

  /** It is also useChat's way to try again after an error, when the message may never have been accepted. */
  private async answerAnew(request: Request): Promise<Run> {
    const { caller, thread, messages, messageId: named } = request;
    const last = parseInput(messages.at(-1)!.id, messageId, ['messages', messages.length - 1, 'id']);
    const run = (named && (await this.runOf(request, named))) || (await this.threads.findTurn(caller, thread, last));
    if (!run) return this.submit(request);

    // The client may show an edit that never arrived, or lack one that was made elsewhere.
    const shown = messages.at(-1)!.role === 'user' && last === inputIdOf(run) && lastUserMessage(request).parts;
    if (shown && (await this.compare(run, shown)) === 'different') throw outdated();

    const isNewest = await this.isNewest(request, run);
    if (isNewest && run.status === 'FAILED') return this.retry.execute(caller, run.id);
    const anew = (isNewest || named) && (await this.regenerate.execute(caller, run.id));
    if (!anew || anew.replacedBy) throw outdated();
    return anew;
  }

  /** The pause may have ended meanwhile. The stream will show how. */
  private async endPause(caller: Caller, reply: Reply): Promise<void> {
    const state = await this.runs.stateToContinue(caller, reply.runId);
    const { id: runId, status } = state.run;
    const decisions = state.approvals
      .filter((approval) => approval.status === 'PENDING')
      .flatMap(({ id }) => reply.decisions.find(({ approvalId }) => approvalId === id) ?? []);
    const awaited = status === 'AWAITING_CLIENT_TOOL' ? unansweredCalls(state) : [];
    const answers = awaited.flatMap(({ id }) => reply.answers.find(({ toolCallId }) => toolCallId === id) ?? []);
    if (decisions.length > 0) await this.resume.execute(caller, { runId, decisions }).catch(unless('APPROVAL_CLOSED'));
    if (answers.length > 0) await this.answer.execute(caller, { runId, answers }).catch(unless('CONFLICT'));
  }

  /** An assistant message has the id of its run. */
  private async runOf({ caller, thread }: Request, id: string): Promise<Run | undefined> {
    const run = isUuid(id) ? await this.runs.find(caller, id) : null;
    return run?.sessionId === thread.sessionId ? run : undefined;
  }
}

function lastUserMessage({ messages }: Request): ReturnType<typeof readUserMessage> {
  if (messages.at(-1)!.role !== 'user') throw badInput('The last of messages must have the role "user".');
  return readUserMessage(messages, messages.length - 1);
}

function outdated(): TercetError {
  return new TercetError('CONFLICT', 'The conversation has gone on, or is not as this page has it. Load it again.');
}
