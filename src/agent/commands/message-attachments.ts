import { Injectable } from '@nestjs/common';
import { AsrService } from '../../asr/index.js';
import { badInput, Settings } from '../../platform/index.js';
import type { NewRun } from '../../sessions/index.js';
import { AttachmentsService, isImage } from '../../storage/index.js';
import { titleOf } from './check-message.js';
import { checkSize } from './check-size.js';

/** The slow part of accepting a message with attachments, which is done before any transaction begins. */
@Injectable()
export class MessageAttachments {
  constructor(
    private readonly attachments: AttachmentsService,
    private readonly asr: AsrService,
    private readonly settings: Settings,
  ) {}

  /** Checks that they are the caller's, and returns the message with what its recordings say added to its text. */
  async read(message: NewRun, ids: string[]): Promise<NewRun> {
    const attachments = await this.attachments.getOwn(message.caller, ids);
    const parts = [message.text];
    for (const attachment of attachments) {
      if (!isImage(attachment)) parts.push(await this.asr.transcribeAttachment(message.caller, attachment));
    }
    const text = parts.filter((part) => part.trim() !== '').join('\n\n');
    if (text === '' && !attachments.some(isImage)) {
      throw badInput('The message is empty: no speech was heard in its recording.');
    }
    checkSize('With its transcript, the message', text.length, this.settings.limits);
    return { ...message, text, newSession: message.newSession && { ...message.newSession, title: titleOf(text) } };
  }
}
