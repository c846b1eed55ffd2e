import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type Caller, ownerOf, RateLimiter } from '../../auth/index.js';
import {
  badInput,
  checkPageSize,
  Database,
  type Page,
  pageById,
  type Paging,
  parseId,
  type Schema,
  Settings,
  storableText,
  TercetError,
} from '../../platform/index.js';
import type { Passage } from '../../sessions/index.js';
import { AttachedDocuments, AttachmentsService, type DocumentPage, kindOf } from '../../storage/index.js';
import { PASSAGE_COLUMNS, WITH_DOCUMENT } from '../search/passage-columns.js';
import { checkLabels } from './check-document.js';
import { collectionIdsOf, collectionOf, whyMayNotWrite } from './collection.js';
import { type Document, DOCUMENT_COLUMNS, DocumentStore } from './document-store.js';

const LAST_ID = 'ffffffff-ffff-ffff-ffff-ffffffffffff';

const LIST = `
  SELECT page.* FROM unnest($1::uuid[]) reached (id), LATERAL (
    SELECT ${DOCUMENT_COLUMNS} FROM tercet.document WHERE "collectionId" = reached.id AND id < $2 ORDER BY id DESC LIMIT $3
  ) page ORDER BY id DESC LIMIT $3`;

const BY_ID = `SELECT ${DOCUMENT_COLUMNS} FROM tercet.document WHERE id = $1 AND "collectionId" = ANY ($2)`;

const PASSAGES = `
  SELECT ${PASSAGE_COLUMNS} FROM tercet.passage ${WITH_DOCUMENT}
  WHERE version."documentId" = $1 AND position >= $2 ORDER BY position LIMIT $3`;

/** Documents, as far as a caller reaches them. */
@Injectable()
export class DocumentsService {
  constructor(
    private readonly database: Database,
    private readonly store: DocumentStore,
    private readonly attachments: AttachmentsService,
    private readonly attached: AttachedDocuments,
    private readonly rates: RateLimiter,
    private readonly settings: Settings,
  ) {}

  async put(caller: Caller, input: Schema.PutDocumentInput): Promise<Document> {
    const scope = input.scope ?? 'USER';
    checkMayWrite(caller, scope);
    if (!caller.admin) await this.rates.count(caller, 'documentsPerMinute');
    const { name, pages } = await this.contentOf(caller, input);
    const labels = checkLabels({ key: input.key, title: input.title ?? name ?? '', url: input.url || null });
    const fingerprint = createHash('sha256')
      .update(JSON.stringify([labels, pages]))
      .digest('hex');
    return this.store.put(collectionOf(ownerOf(caller), scope), { ...labels, pages, fingerprint });
  }

  async delete(caller: Caller, id: string): Promise<boolean> {
    const document = await this.find(caller, id);
    if (!document) return false;
    checkMayWrite(caller, document.scope);
    return (await this.store.delete(collectionOf(ownerOf(caller), document.scope), [document.id])) > 0;
  }

  async find(caller: Caller, id: string): Promise<Document | undefined> {
    return (await this.database.query<Document>(BY_ID, [parseId(id, 'The document id'), collectionIdsOf(caller)]))[0];
  }

  list(caller: Caller, paging: Paging): Promise<Page<Document>> {
    return pageById(paging, this.settings.limits, (after = LAST_ID, most) =>
      this.database.query<Document>(LIST, [collectionIdsOf(caller), after, most]),
    );
  }

  passagesOf({ id }: Document, { from, first }: Required<Schema.DocumentPassagesArgs>): Promise<Passage[]> {
    checkPageSize(first, 'first', this.settings.limits);
    return this.database.query(PASSAGES, [id, from, first]);
  }

  private async contentOf(
    caller: Caller,
    { text, attachmentId }: Schema.PutDocumentInput,
  ): Promise<{ name?: string | null | undefined; pages: DocumentPage[] }> {
    if ((text == null) === (attachmentId == null)) throw badInput('Give either text or attachmentId.');
    if (text == null) {
      const attachment = (await this.attachments.getOwn(caller, [parseId(attachmentId!, 'attachmentId')]))[0]!;
      if (kindOf(attachment) === 'document')
        return { name: attachment.name, pages: await this.attached.pagesOf(attachment) };
      throw new TercetError(
        'UNSUPPORTED_MEDIA',
        `The attachment "${attachment.id}" is ${attachment.mimeType}, not a document.`,
      );
    }
    const { documentChars } = this.settings.limits;
    if (text.length > documentChars)
      throw new TercetError('TOO_LARGE', `text may have ${documentChars} characters (limits.documentChars).`);
    if (text.trim() === '') throw badInput('The document has no text.');
    return { pages: [{ number: null, text: storableText(text).replace(/\r\n?/g, '\n') }] };
  }
}

function checkMayWrite(caller: Caller, scope: Schema.DocumentScope): void {
  const why = whyMayNotWrite(caller, scope);
  if (why) throw new TercetError('FORBIDDEN', why);
}
