import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { Owner } from '../../auth/index.js';
import { Database, notFound, Settings } from '../../platform/index.js';
import { BLOB_COLUMNS } from '../blobs/blob.repository.js';
import { BlobsService } from '../blobs/blobs.service.js';
import type { DocumentPage } from '../documents/document.js';
import { renderPages } from '../documents/read-document.js';
import { withScratch } from '../uploads/scratch.js';
import { type Attachment, INSERT_ATTACHMENT } from './attachments.service.js';

const IN_SESSION = `
  SELECT ${BLOB_COLUMNS} FROM tercet.blob JOIN tercet.attachment USING (id)
  WHERE "sessionId" = $1 AND pages IS NOT NULL ORDER BY id DESC`;

/** What was read of the documents among the attachments. Whoever asks has checked whose they are. */
@Injectable()
export class AttachedDocuments {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobsService,
    private readonly settings: Settings,
  ) {}

  /** Newest first. */
  inSession(sessionId: string): Promise<Attachment[]> {
    return this.database.query(IN_SESSION, [sessionId]);
  }

  async pagesOf({ id }: Attachment): Promise<DocumentPage[]> {
    const [row] = await this.database.query<{ pages: DocumentPage[] | null }>(
      'SELECT pages FROM tercet.attachment WHERE id = $1',
      [id],
    );
    if (!row?.pages) throw notFound('attached document', id);
    return row.pages;
  }

  /** Stores pictures of these pages as the owner's uploads, so that they are counted and erased as those are. */
  async storePictures(attachment: Attachment, pages: number[], owner: Owner): Promise<string[]> {
    const store = async (content: Buffer) => {
      const { id } = await this.blobs.put({ folder: 'attachments', mimeType: 'image/jpeg', content });
      await this.database.query(INSERT_ATTACHMENT, [id, owner.tenantId, owner.userId, null]);
      return id;
    };
    return pages.length > 0 ? Promise.all((await this.draw(attachment, pages, owner)).map(store)) : [];
  }

  /** A JPEG of each of these pages of a PDF. */
  draw(attachment: Attachment, pages: number[], owner: Owner, signal?: AbortSignal): Promise<Buffer[]> {
    return withScratch(async (folder) => {
      const file = join(folder, 'document');
      await writeFile(file, this.blobs.chunksOf(attachment));
      const images = await renderPages(pages, { file, owner, limits: this.settings.limits, signal });
      return Promise.all(images.map((image) => readFile(image)));
    });
  }
}
