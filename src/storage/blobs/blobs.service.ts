import { createHash, subtle } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { buffer } from 'node:stream/consumers';
import { messageOf, newId, Settings, type Sql, TercetError } from '../../platform/index.js';
import { BlobStore, type ByteRange, StoreRefusal } from '../stores/blob-store.js';
import { BlobRepository, type StoredBlob } from './blob.repository.js';
import { verified } from './verified.js';

export interface NewBlob {
  folder: 'attachments' | 'results';
  mimeType: string;
  content: Buffer | { file: string };
  name?: string | undefined;
}

@Injectable()
export class BlobsService implements OnApplicationShutdown {
  private readonly logger = new Logger('Storage');

  constructor(
    private readonly store: BlobStore,
    private readonly repository: BlobRepository,
    private readonly settings: Settings,
  ) {}

  /** Uploads under a fresh path. The blob is swept unless a session claims it within `limits.unattachedUploadMs`. */
  async put({ folder, mimeType, content, name }: NewBlob, signal?: AbortSignal): Promise<StoredBlob> {
    const id = newId();
    const blob = {
      id,
      bucket: this.store.bucket,
      path: `${folder}/${id}`,
      mimeType,
      name,
      ...(await measure(content)),
    };
    await this.repository.register(blob, this.settings.limits.unattachedUploadMs);

    const body = Buffer.isBuffer(content) ? content : createReadStream(content.file);
    try {
      await this.store.put(blob.path, body, blob.size, signal);
      return blob;
    } catch (error) {
      await this.abandon(blob);
      signal?.throwIfAborted();
      throw this.failure(blob, error);
    } finally {
      if (body instanceof Readable) body.destroy();
    }
  }

  /** Whether the session now holds the blob, which then lives as long as the session does. */
  async claim(sql: Sql, blob: StoredBlob, sessionId: string): Promise<boolean> {
    return (await this.repository.claim(sql, [blob.id], sessionId)).length > 0;
  }

  /** Leaves a blob to the next sweep, unless a session holds it. Never rejects: the blob expires in any case. */
  async abandon(blob: StoredBlob): Promise<void> {
    await this.repository.abandon(blob).catch(() => undefined);
  }

  find(ids: readonly string[]): Promise<StoredBlob[]> {
    return this.repository.findLive(ids);
  }

  /** The stream of a whole blob fails before its last bytes if they do not have the recorded hash. */
  async open(blob: StoredBlob, range?: ByteRange): Promise<Readable> {
    const stream = await this.store
      .get(blob.path, range)
      .catch((error: unknown) => Promise.reject(this.failure(blob, error)));
    if (!stream) throw this.failure(blob, new TercetError('NOT_FOUND', 'The file is no longer in storage.'));
    return range ? stream : verified(stream, blob.sha256);
  }

  /** The whole blob, checked. Nothing is opened until the first chunk is asked for. */
  async *chunksOf(blob: StoredBlob): AsyncGenerator<Buffer> {
    const stream = await this.open(blob);
    try {
      yield* stream;
    } catch (error) {
      throw this.failure(blob, error);
    }
  }

  read(blob: StoredBlob): Promise<Buffer> {
    return buffer(this.chunksOf(blob));
  }

  onApplicationShutdown(): void {
    this.store.close?.();
  }

  private failure(blob: StoredBlob, cause: unknown): TercetError {
    this.logger.error(`Storage failed on ${blob.bucket}/${blob.path}: ${messageOf(cause)}`);
    if (cause instanceof TercetError) return cause;
    if (cause instanceof StoreRefusal) {
      const message =
        "File storage refused: the file is lost, or this server lacks the right to it. The server's log says what to check.";
      return new TercetError('INTERNAL', message, { cause });
    }
    return new TercetError('UNAVAILABLE', 'File storage is not answering. Try again shortly.', { cause });
  }
}

async function measure(content: NewBlob['content']): Promise<{ size: number; sha256: string }> {
  if (Buffer.isBuffer(content)) {
    // Unlike createHash, this works off the event loop.
    const digest = await subtle.digest('SHA-256', content);
    return { size: content.length, sha256: Buffer.from(digest).toString('hex') };
  }
  const hash = createHash('sha256');
  const stream = createReadStream(content.file);
  for await (const chunk of stream) hash.update(chunk as Buffer);
  return { size: stream.bytesRead, sha256: hash.digest('hex') };
}
