import { Injectable } from '@nestjs/common';
import type { Owner } from '../../auth/index.js';
import { splitPassages } from '../../knowledge/index.js';
import { IMAGE_TOKENS, textTokens } from '../../llm/index.js';
import { Settings, type Sql } from '../../platform/index.js';
import { type MessageDocument, type Passage, type Run, unionOf, withMarks } from '../../sessions/index.js';
import { AttachedDocuments, type Attachment, type DocumentPage } from '../../storage/index.js';
import type { Stages } from '../definitions/agent.js';

/** Stands among the tools in a session's mark for untrusted text. It can be no tool's name. */
export const ATTACHED_DOCUMENT = 'an attached document';

/** Its passages get their marks once the session is locked. */
export type ReadDocument = Omit<MessageDocument, 'sources'> & { passages: Passage[] | null };

const SHARE_OF_CONTEXT = { text: 1 / 4, images: 1 / 3 };
const MOST_SCANS_NAMED = 100;
const PASSAGE_FRAME_TOKENS = 15;

const STORE = `
  WITH marked AS (UPDATE tercet.session SET untrusted = ${unionOf('untrusted', '$4::text[]')} WHERE id = $1)
  UPDATE tercet.message SET documents = $3 WHERE "sessionId" = $1 AND turn = $2 AND position = 0`;

export function nameOf({ name }: Attachment): string {
  return name ?? 'document';
}

export function passagesOf(attachment: Attachment, pages: DocumentPage[]): Passage[] {
  const document = { id: attachment.id, key: attachment.id, title: nameOf(attachment), url: null, attached: true };
  return splitPassages(pages).map((passage) => ({ ...passage, document }));
}

/** Decides, once and for all, how much of a message's documents goes to the model with it. */
@Injectable()
export class MessageDocuments {
  constructor(
    private readonly documents: AttachedDocuments,
    private readonly settings: Settings,
  ) {}

  /** The documents share the room, which every stage of the agent must have. */
  async read(attachments: Attachment[], owner: Owner, stages: Stages): Promise<ReadDocument[]> {
    const { inlineDocumentTokens, contextImages } = this.settings.limits;
    const context = Math.min(
      ...Object.values(stages)
        .filter(({ enabled }) => enabled)
        .map(({ contextTokens }) => contextTokens),
    );
    let tokens = Math.min(inlineDocumentTokens, context * SHARE_OF_CONTEXT.text);
    let images = Math.min(contextImages, Math.floor((context * SHARE_OF_CONTEXT.images) / IMAGE_TOKENS));

    const read: ReadDocument[] = [];
    for (const attachment of attachments) {
      const pages = await this.documents.pagesOf(attachment);
      const size = pages.reduce((sum, { text }) => sum + textTokens(text) + PASSAGE_FRAME_TOKENS, 0);
      const passages = size <= tokens ? passagesOf(attachment, pages) : null;
      if (passages) tokens -= size;
      const scannedPages = pages.flatMap(({ number, scanned }) => (scanned ? number! : [])).slice(0, MOST_SCANS_NAMED);
      const imageIds = await this.documents.storePictures(attachment, scannedPages.slice(0, images), owner);
      images -= imageIds.length;
      read.push({
        id: attachment.id,
        name: nameOf(attachment),
        pages: pages.at(-1)!.number,
        passages,
        scannedPages,
        imageIds,
      });
    }
    return read;
  }

  /** In the transaction that stored the run's message. */
  async store(transaction: Sql, { sessionId, turn }: Run, read: ReadDocument[]): Promise<void> {
    const documents: MessageDocument[] = [];
    for (const { passages, ...document } of read) {
      documents.push({ ...document, sources: passages && (await withMarks(transaction, sessionId, passages)) });
    }
    await transaction.query(STORE, [sessionId, turn, JSON.stringify(documents), [ATTACHED_DOCUMENT]]);
  }
}
