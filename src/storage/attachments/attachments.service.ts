import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { type Caller, type Owner, ownerOf, RateLimiter } from '../../auth/index.js';
import { Database, notFound, Settings, type Sql, TercetError } from '../../platform/index.js';
import { BLOB_COLUMNS, BLOB_IS_LIVE, BlobRepository, type StoredBlob } from '../blobs/blob.repository.js';
import { BlobsService } from '../blobs/blobs.service.js';
import { decodeAudio } from '../media/decode-audio.js';
import { mediaTypeOf } from '../media/media-type.js';
import { prepareImage } from '../media/prepare-image.js';
import { withScratch } from '../uploads/scratch.js';
import { type Content, spool, tooLarge } from '../uploads/spool.js';

/** A blob that a user uploaded: an image or a recording. */
export type Attachment = StoredBlob;

export function isImage(attachment: Attachment): boolean {
  return attachment.mimeType.startsWith('image/');
}

@Injectable()
export class AttachmentsService {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobsService,
    private readonly repository: BlobRepository,
    private readonly rates: RateLimiter,
    private readonly settings: Settings,
  ) {}

  /** Checks and stores an image or a recording, whatever it was called. */
  async accept(caller: Caller, content: Content, signal?: AbortSignal): Promise<Attachment> {
    const { tenantId, userId } = ownerOf(caller);
    await this.rates.count(caller, 'uploadsPerMinute');
    await this.checkQuota({ tenantId, userId });
    const blob = await withScratch((folder) =>
      this.store({ tenantId, userId }, content, join(folder, 'upload'), signal),
    );
    await this.database.query('INSERT INTO tercet.attachment (id, "tenantId", "userId") VALUES ($1, $2, $3)', [
      blob.id,
      tenantId,
      userId,
    ]);
    return blob;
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

  private async store(owner: Owner, content: Content, file: string, signal?: AbortSignal): Promise<StoredBlob> {
    const { limits } = this.settings;
    const size = await spool(
      content,
      file,
      limits,
      limits.audioBytes > limits.imageBytes ? 'audioBytes' : 'imageBytes',
    );
    const type = await mediaTypeOf(file, ['image', 'audio']);
    if (size > limits[`${type.kind}Bytes`]) throw tooLarge(limits, `${type.kind}Bytes`);

    if (type.kind === 'image') {
      const jpeg = await prepareImage(file, type, owner, limits, signal);
      return this.blobs.put({ folder: 'attachments', mimeType: 'image/jpeg', content: { file: jpeg } }, signal);
    }
    // Decoded only to refuse a bad recording now, and not with the message. The original is what a player wants.
    await decodeAudio(file, type, owner, limits, signal);
    return this.blobs.put({ folder: 'attachments', mimeType: type.mimeType, content: { file } }, signal);
  }
}
