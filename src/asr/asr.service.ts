import { Injectable } from '@nestjs/common';
import type { Caller } from '../auth/index.js';
import { parseId, TercetError } from '../platform/index.js';
import { type Attachment, AttachmentsService, BlobsService, isImage } from '../storage/index.js';
import { Transcriber } from './transcriber.js';

/** Transcribes what has been uploaded as an attachment. */
@Injectable()
export class AsrService {
  constructor(
    private readonly transcriber: Transcriber,
    private readonly attachments: AttachmentsService,
    private readonly blobs: BlobsService,
  ) {}

  async transcribeOwn(caller: Caller, attachmentId: string, language?: string | null): Promise<string> {
    const [attachment] = await this.attachments.getOwn(caller, [parseId(attachmentId, 'attachmentId')]);
    return this.transcribe(attachment!, language);
  }

  async transcribe(attachment: Attachment, language?: string | null): Promise<string> {
    if (isImage(attachment)) {
      throw new TercetError('UNSUPPORTED_MEDIA', `The attachment "${attachment.id}" is an image, not a recording.`);
    }
    return this.transcriber.transcribe(this.blobs.chunksOf(attachment), { language });
  }
}
