import { Injectable } from '@nestjs/common';
import { type Caller, ownerOf, RateLimiter } from '../auth/index.js';
import { Ledger, type SpendEntry } from '../ledger/index.js';
import { parseId, TercetError } from '../platform/index.js';
import { type Attachment, AttachmentsService, BlobsService, type Content, kindOf } from '../storage/index.js';
import { type TranscribeOptions, Transcriber } from './transcriber.js';

const NO_TOKENS = { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0, reasoningTokens: 0, estimated: false };

/** Transcribes for a user: within their rate, and on their account. */
@Injectable()
export class AsrService {
  constructor(
    private readonly transcriber: Transcriber,
    private readonly attachments: AttachmentsService,
    private readonly blobs: BlobsService,
    private readonly rates: RateLimiter,
    private readonly ledger: Ledger,
  ) {}

  async transcribeOwn(caller: Caller, attachmentId: string, language?: string | null): Promise<string> {
    const [attachment] = await this.attachments.getOwn(caller, [parseId(attachmentId, 'attachmentId')]);
    return this.transcribeAttachment(caller, attachment!, language);
  }

  async transcribeAttachment(caller: Caller, attachment: Attachment, language?: string | null): Promise<string> {
    if (kindOf(attachment) !== 'audio') {
      const kind = kindOf(attachment) === 'image' ? 'an image' : 'a document';
      throw new TercetError('UNSUPPORTED_MEDIA', `The attachment "${attachment.id}" is ${kind}, not a recording.`);
    }
    return this.transcribe(caller, this.blobs.chunksOf(attachment), { language });
  }

  async transcribe(
    caller: Caller,
    content: Content,
    options: Pick<TranscribeOptions, 'language' | 'signal'>,
  ): Promise<string> {
    await this.rates.count(caller, 'transcriptionsPerMinute');
    const owner = ownerOf(caller);
    const spent: SpendEntry[] = [];
    const whose = { ...owner, ...NO_TOKENS, runId: null, agent: '', purpose: 'transcription' } as const;
    const onRequest: TranscribeOptions['onRequest'] = (request) =>
      void spent.push(this.ledger.entryOf({ ...request, ...whose }));
    return this.transcriber
      .transcribe(content, { ...options, owner, onRequest })
      .finally(() => this.ledger.write(spent));
  }
}
