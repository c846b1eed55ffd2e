import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { type Caller, type Owner, ownerOf, RateLimiter } from '../../auth/index.js';
import {
  beginningOf,
  Database,
  notFound,
  Settings,
  type Sql,
  storableText,
  TercetError,
} from '../../platform/index.js';
import { BLOB_COLUMNS, BLOB_IS_LIVE, BlobRepository, type StoredBlob } from '../blobs/blob.repository.js';
import { BlobsService } from '../blobs/blobs.service.js';
import type { FileLabel } from '../documents/document-type.js';
import { withScratch } from '../uploads/scratch.js';
import type { Content } from '../uploads/spool.js';
import { prepareUpload } from './prepare-upload.js';

/** A blob that a user uploaded. */
export type Attachment = StoredBlob;

export function kindOf({ mimeType }: Pick<Attachment, 'mimeType'>): 'image' | 'audio' | 'document' {
  return mimeType.startsWith('image/') ? 'image' : mimeType.startsWith('audio/') ? 'audio' : 'document';
}

export function isImage(attachment: Attachment): boolean {
  return kindOf(attachment) === 'image';
}

const NAME_CHARS = 255;

export const INSERT_ATTACHMENT =
  'INSERT INTO tercet.attachment (id, "tenantId", "userId", pages) VALUES ($1, $2, $3, $4)';

@Injectable()
export class AttachmentsService {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobsService,
    private readonly repository: BlobRepository,
    private readonly rates: RateLimiter,
    private readonly settings: Settings,
  ) {}

  /** Checks and stores a file by what its bytes are. `label` is read once they have all come. */
  async accept(caller: Caller, content: Content, label: FileLabel = {}, signal?: AbortSignal): Promise<Attachment> {
    const owner = ownerOf(caller);
    const { limits } = this.settings;
    await this.rates.count(caller, 'uploadsPerMinute');
    await this.checkQuota(owner);
    return withScratch(async (folder) => {
      const { file, mimeType, pages } = await prepareUpload(content, label, {
        file: join(folder, 'upload'),
        owner,
        limits,
        signal,
      });
      const name =
        beginningOf(
          storableText(label.name ?? '')
            .replace(/\p{Cc}/gu, ' ')
            .trim(),
          NAME_CHARS,
        ) || undefined;
      const blob = await this.blobs.put({ folder: 'attachments', mimeType, name, content: { file } }, signal);
      await this.database.query(INSERT_ATTACHMENT, [
        blob.id,
        owner.tenantId,
        owner.userId,
        pages && JSON.stringify(pages),
      ]);
      return blob;
    });
  }

  /** The caller's own attachments, in the order of `ids`. */
  async getOwn(caller: Caller, ids: string[]): Promise<Attachment[]> {
    const { tenantId, userId } = ownerOf(caller);
    const found = await this.database.query<Attachment>(
      `SELECT ${BLOB_COLUMNS} FROM tercet.attachment JOIN tercet.blob USING (id)
       WHERE id = ANY($1) AND "tenantId" = $2 AND "userId" = $3 AND ${BLOB_IS_LIVE}`,
      [ids, tenantId, userId],
    );
    return ids.map((id) => {
      const attachment = found.find((row) => row.id === id);
      if (!attachment) throw notFound('attachment', id);
      return attachment;
    });
  }

  /** Makes what `getOwn` returned a part of the session, in the transaction that stores their message. */
  async claim(transaction: Sql, ids: string[], sessionId: string): Promise<void> {
    const claimed = await this.repository.claim(transaction, ids, sessionId);
    const lost = ids.find((id) => !claimed.includes(id));
    if (!lost) return;
    throw new TercetError(
      'CONFLICT',
      `The attachment "${lost}" is in another session or has expired. Upload it again.`,
    );
  }

  /** Makes a user's uploads due for the next sweep, unless a session holds them. */
  async eraseAllOf({ tenantId, userId }: Owner): Promise<void> {
    await this.database.query(
      `WITH gone AS (
         DELETE FROM tercet.attachment USING tercet.blob
         WHERE blob.id = attachment.id AND "tenantId" = $1 AND "userId" = $2 AND "sessionId" IS NULL
         RETURNING blob.id)
       UPDATE tercet.blob SET "eraseAt" = '-infinity' WHERE id IN (SELECT id FROM gone)`,
      [tenantId, userId],
    );
  }

  private async checkQuota({ tenantId, userId }: Owner): Promise<void> {
    const most = this.settings.limits.userUploadBytes;
    const [stored] = await this.database.query<{ bytes: number }>(
      `SELECT coalesce(sum(size), 0)::float8 AS bytes FROM tercet.attachment JOIN tercet.blob USING (id)
       WHERE "tenantId" = $1 AND "userId" = $2 AND ${BLOB_IS_LIVE}`,
      [tenantId, userId],
    );
    if (!stored || stored.bytes < most) return;
    throw new TercetError(
      'TOO_LARGE',
      `Your uploads have reached ${most} bytes (limits.userUploadBytes). Delete some chats.`,
    );
  }
}
