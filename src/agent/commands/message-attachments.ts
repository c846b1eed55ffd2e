import { Injectable } from '@nestjs/common';
import { AsrService } from '../../asr/index.js';
import { ownerOf } from '../../auth/index.js';
import { badInput, Settings, type Sql } from '../../platform/index.js';
import type { NewRun, Run } from '../../sessions/index.js';
import { AttachmentsService, kindOf } from '../../storage/index.js';
import type { Stages } from '../definitions/agent.js';
import { MessageDocuments, type ReadDocument } from '../documents/message-documents.js';
import { titleOf } from './check-message.js';
import { checkSize } from './check-size.js';

export type ReadMessage = NewRun & { documents?: ReadDocument[] };

/** What accepting a message takes if it has attachments. */
@Injectable()
export class MessageAttachments {
  constructor(
    private readonly attachments: AttachmentsService,
    private readonly documents: MessageDocuments,
    private readonly asr: AsrService,
    private readonly settings: Settings,
  ) {}

  /** The slow part, before any transaction: checks that they are the caller's, and adds what its recordings say to its text. */
  async read(message: NewRun, ids: string[], stages: Stages): Promise<ReadMessage> {
    const { caller, newSession } = message;
    const attachments = await this.attachments.getOwn(caller, ids);
    const ofKind = (kind: ReturnType<typeof kindOf>) => attachments.filter((attachment) => kindOf(attachment) === kind);
    const parts = [message.text];
    for (const recording of ofKind('audio')) parts.push(await this.asr.transcribeAttachment(caller, recording));
    const text = parts.filter((part) => part.trim() !== '').join('\n\n');
    if (text === '' && ofKind('audio').length === attachments.length) {
      throw badInput('The message is empty: no speech was heard in its recording.');
    }
    checkSize('With its transcript, the message', text.length, this.settings.limits);
    const documents = await this.documents.read(ofKind('document'), ownerOf(caller), stages);
    const title = titleOf(text || (documents[0]?.name ?? ''));
    return { ...message, text, documents, newSession: newSession && { ...newSession, title } };
  }

  /** In the transaction that stored the message. */
  async claim(transaction: Sql, { attachmentIds, documents = [] }: ReadMessage, run: Run): Promise<void> {
    if (!attachmentIds) return;
    await this.attachments.claim(
      transaction,
      [...attachmentIds, ...documents.flatMap(({ imageIds }) => imageIds)],
      run.sessionId,
    );
    if (documents.length > 0) await this.documents.store(transaction, run, documents);
  }
}
