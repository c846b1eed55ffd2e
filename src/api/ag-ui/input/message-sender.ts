import { Injectable } from '@nestjs/common';
import { sessionIdOfThread, type StartRun, StartRunCommand } from '../../../agent/index.js';
import type { Caller } from '../../../auth/index.js';
import { parseId, parseInput, Settings, TercetError } from '../../../platform/index.js';
import { type Run, RunsService } from '../../../sessions/index.js';
import { type Attachment, AttachmentsService, kindOf } from '../../../storage/index.js';
import { requestIdOf } from '../message-ids.js';
import { forwardedProps, mediaPart, type RunAgentInput, type Source, type UserMessage } from './run-agent-input.js';

type Parts = Exclude<UserMessage['content'], string>;

interface Content {
  lines: string[];
  attachments: Attachment[];
}

const DATA_URL = /^data:[^,]*;base64,/i;

/** Starts the run of an AG-UI user message. */
@Injectable()
export class MessageSender {
  constructor(
    private readonly start: StartRunCommand,
    private readonly runs: RunsService,
    private readonly attachments: AttachmentsService,
    private readonly settings: Settings,
  ) {}

  /** A message that was sent before gets its first run. */
  async send(caller: Caller, input: RunAgentInput, { id, content }: UserMessage): Promise<Run> {
    const { threadId, agent, tools, context, forwardedProps: props } = input;
    const requestId = requestIdOf(sessionIdOfThread(caller, threadId), id);
    const command: Omit<StartRun, 'text'> = {
      ...parseInput(typeof props === 'object' && props ? props : {}, forwardedProps, ['forwardedProps']),
      threadId,
      agent,
      requestId,
      context: context?.length ? context : undefined,
      clientTools: tools,
      rejectIfAwaitingApproval: true,
    };
    if (typeof content === 'string') return this.start.execute(caller, { ...command, text: content });
    // Clients send their parts again with every request, and they must not be stored again.
    const first = await this.runs.findByRequest(caller, requestId);
    return first ?? this.startWith(caller, command, await this.read(caller, content));
  }

  /** A recording shows that it cannot be used only when the command comes to transcribe it. */
  private async startWith(caller: Caller, command: Omit<StartRun, 'text'>, content: Content): Promise<Run> {
    const { lines, attachments } = content;
    try {
      const attachmentIds = attachments.map(({ id }) => id);
      return await this.start.execute(caller, { ...command, text: lines.join('\n'), attachmentIds });
    } catch (error) {
      const others = attachments.filter((attachment) => kindOf(attachment) !== 'audio');
      if (others.length === attachments.length || !isSpeechFailure(error)) throw error;
      return this.startWith(caller, command, { lines: [...lines, leftOut(error)], attachments: others });
    }
  }

  private async read(caller: Caller, parts: Parts): Promise<Content> {
    const { lines, attachments }: Content = { lines: [], attachments: [] };
    let tried = 0;
    for (const part of parts) {
      try {
        if (part.type === 'text' && typeof part.text === 'string') lines.push(part.text);
        else attachments.push(await this.attach(caller, sourceOf(part), tried++));
      } catch (error) {
        if (!(error instanceof TercetError)) throw error;
        lines.push(leftOut(error));
      }
    }
    return { lines, attachments };
  }

  /** Those that were tried and refused count too: finding out that a file is damaged costs as much as decoding it. */
  private async attach(caller: Caller, { type, value, ...label }: Source, tried: number): Promise<Attachment> {
    const most = this.settings.limits.messageAttachments;
    if (tried >= most) throw new TercetError('TOO_LARGE', `A message may have ${most} (limits.messageAttachments).`);

    if (type === 'file') return (await this.attachments.getOwn(caller, [parseId(value, "A file's id")]))[0]!;
    return this.attachments.accept(caller, Buffer.from(value.replace(DATA_URL, ''), 'base64'), label);
  }
}

function sourceOf(part: unknown): Source {
  const { source, metadata } = mediaPart.safeParse(part).data ?? {};
  if (!source) throw new TercetError('UNSUPPORTED_MEDIA', 'Only images, recordings and documents can be read.');
  if (source.type === 'url' && !DATA_URL.test(source.value)) {
    throw new TercetError('UNSUPPORTED_MEDIA', 'It is a link, and this server fetches none.');
  }
  return { ...source, name: metadata?.filename ?? metadata?.name };
}

/** Stands in the message for a part that cannot be used, so that both the model and the user know. */
function leftOut({ message }: TercetError): string {
  return `[An attachment was left out. ${message}]`;
}

function isSpeechFailure(error: unknown): error is TercetError {
  return error instanceof TercetError && ['UPSTREAM_FAILED', 'UNAVAILABLE', 'UNSUPPORTED_MEDIA'].includes(error.code);
}
