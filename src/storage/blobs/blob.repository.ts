import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '../../platform/index.js';

export interface StoredBlob {
  id: string;
  bucket: string;
  path: string;
  mimeType: string;
  size: number;
  sha256: string;
  /** What its sender called it. */
  name?: string | null | undefined;
}

export const BLOB_COLUMNS = 'id, bucket, path, "mimeType", size, sha256, name';

/** A blob lives while a session holds it, and until `eraseAt` while it waits for one. */
export const BLOB_IS_LIVE = '("sessionId" IS NOT NULL OR ("eraseAt" > now() AND NOT erasing))';

/** The record of everything in the store. A row comes before its bytes and goes after them, so no crash strands any. */
@Injectable()
export class BlobRepository {
  constructor(private readonly database: Database) {}

  async register(blob: StoredBlob, waitMs: number): Promise<void> {
    await this.database.query(
      `INSERT INTO tercet.blob (${BLOB_COLUMNS}, "eraseAt")
       VALUES ($1, $2, $3, $4, $5, $6, $7, now() + $8 * interval '1 ms')`,
      [blob.id, blob.bucket, blob.path, blob.mimeType, blob.size, blob.sha256, blob.name, waitMs],
    );
  }

  findLive(ids: readonly string[]): Promise<StoredBlob[]> {
    return this.database.query(`SELECT ${BLOB_COLUMNS} FROM tercet.blob WHERE id = ANY($1) AND ${BLOB_IS_LIVE}`, [ids]);
  }

  /**
   * Gives blobs to a session, and returns the ids of those that it now holds. Their `eraseAt` moves to the past, so
   * deleting the session, which clears `sessionId`, is all that it takes to make them due.
   */
  async claim(sql: Sql, ids: readonly string[], sessionId: string): Promise<string[]> {
    const rows = await sql.query<{ id: string }>(
      `UPDATE tercet.blob SET "sessionId" = $2, "eraseAt" = '-infinity'
       WHERE id IN (
         SELECT id FROM tercet.blob
         WHERE id = ANY($1) AND ${BLOB_IS_LIVE} AND coalesce("sessionId", $2) = $2
         ORDER BY id FOR NO KEY UPDATE)
       RETURNING id`,
      [ids, sessionId],
    );
    return rows.map((row) => row.id);
  }

  /** Makes a blob due, unless a session holds it. One that was swept in mid-upload is registered again. */
  async abandon(blob: StoredBlob): Promise<void> {
    await this.database.query(
      `INSERT INTO tercet.blob (${BLOB_COLUMNS}, "eraseAt") VALUES ($1, $2, $3, $4, $5, $6, NULL, '-infinity')
       ON CONFLICT (id) DO UPDATE SET "eraseAt" = '-infinity'`,
      [blob.id, blob.bucket, blob.path, blob.mimeType, blob.size, blob.sha256],
    );
  }

  /** Takes due blobs, which nobody can claim from then on. Those not removed are due again after `retryMs`. */
  takeDue(count: number, retryMs: number): Promise<StoredBlob[]> {
    return this.database.query(
      `UPDATE tercet.blob SET erasing = true, "eraseAt" = now() + $2 * interval '1 ms'
       WHERE id IN (
         SELECT id FROM tercet.blob WHERE "sessionId" IS NULL AND "eraseAt" <= now()
         ORDER BY "eraseAt" LIMIT $1 FOR UPDATE SKIP LOCKED)
       RETURNING ${BLOB_COLUMNS}`,
      [count, retryMs],
    );
  }

  async remove(id: string): Promise<void> {
    await this.database.query('DELETE FROM tercet.blob WHERE id = $1', [id]);
  }
}
