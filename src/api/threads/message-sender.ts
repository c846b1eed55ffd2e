import { Injectable } from '@nestjs/common';
import { type StartRun, StartRunCommand } from '../../agent/index.js';
import type { Caller } from '../../auth/index.js';
import { parseId, Settings, TercetError } from '../../platform/index.js';
import { type Run, RunsService } from '../../sessions/index.js';
import { type Attachment, AttachmentsService, kindOf } from '../../storage/index.js';

/** `value` is base64, an address, or the id of an upload. */
export interface Source {
  type: 'data' | 'url' | 'file';
  value: string;
  mimeType?: string | undefined;
  name?: string | undefined;
}

/** Undefined for a kind of part that cannot be read. */
export type Part = string | Source | undefined;

export type Envelope = Omit<StartRun, 'text'> & { requestId: string };

interface Content {
  lines: string[];
  attachments: Attachment[];
}

const DATA_URL = /^data:[^,]*;base64,/i;

/** Starts the run of a message that brings its files with it. */
@Injectable()
export class MessageSender {
  constructor(
    private readonly start: StartRunCommand,
    private readonly runs: RunsService,
    private readonly attachments: AttachmentsService,
    private readonly settings: Settings,
  ) {}

  /** A message that was sent before gets its first run. */
  async send(caller: Caller, command: Envelope, parts: Part[]): Promise<Run> {
    if (parts.every((part) => typeof part === 'string'))
      return this.start.execute(caller, { ...command, text: parts.join('\n') });
    // Clients send their parts again with every request, and they must not be stored again.
    const first = await this.runs.findByRequest(caller, command.requestId);
    return first ?? this.startWith(caller, command, await this.read(caller, parts));
  }

  /** A recording shows that it cannot be used only when the command comes to transcribe it. */
  private async startWith(caller: Caller, command: Envelope, content: Content): Promise<Run> {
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

  private async read(caller: Caller, parts: Part[]): Promise<Content> {
    const { lines, attachments }: Content = { lines: [], attachments: [] };
    let tried = 0;
    for (const part of parts) {
      try {
        if (typeof part === 'string') lines.push(part);
        else attachments.push(await this.attach(caller, readable(part), tried++));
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

function readable(source: Source | undefined): Source {
  if (!source) throw new TercetError('UNSUPPORTED_MEDIA', 'Only images, recordings and documents can be read.');
  if (source.type === 'url' && !DATA_URL.test(source.value)) {
    throw new TercetError('UNSUPPORTED_MEDIA', 'It is a link, and this server fetches none.');
  }
  return source;
}

/** Stands in the message for a part that cannot be used, so that both the model and the user know. */
function leftOut({ message }: TercetError): string {
  return `[An attachment was left out. ${message}]`;
}

function isSpeechFailure(error: unknown): error is TercetError {
  return error instanceof TercetError && ['UPSTREAM_FAILED', 'UNAVAILABLE', 'UNSUPPORTED_MEDIA'].includes(error.code);
}
