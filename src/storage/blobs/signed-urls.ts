import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, Settings, TercetError } from '../../platform/index.js';

export const FILES_ROUTE = 'v1/agent/files';

/** Links to blobs. They lead to Tercet and not to the store, which may be out of a browser's reach. */
@Injectable()
export class SignedUrls implements OnModuleInit {
  private secret!: Buffer;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    const [key] = await this.database.query<{ secret: Buffer }>('SELECT secret FROM tercet.url_key');
    if (!key) throw new Error('The table tercet.url_key is empty. Insert 32 random bytes as its one row.');
    this.secret = key.secret;
  }

  sign(blobId: string): string {
    const expires = String(Math.ceil((Date.now() + this.settings.limits.signedUrlMs) / 1000));
    const query = new URLSearchParams({ expires, signature: this.signatureOf(blobId, expires) });
    return `${this.settings.publicUrl}/${FILES_ROUTE}/${blobId}?${query.toString()}`;
  }

  /** Returns the seconds that the link has left. */
  check(blobId: string, { expires, signature }: Record<string, unknown>): number {
    if (typeof expires !== 'string' || typeof signature !== 'string' || !this.matches(blobId, expires, signature)) {
      throw new TercetError('FORBIDDEN', 'This link is not valid. Use the whole "url" as it was given.');
    }
    const left = Number(expires) - Date.now() / 1000;
    if (left <= 0) throw new TercetError('FORBIDDEN', 'This link has expired. Query its "url" again for a new one.');
    return Math.floor(left);
  }

  private matches(blobId: string, expires: string, signature: string): boolean {
    const given = Buffer.from(signature);
    const right = Buffer.from(this.signatureOf(blobId, expires));
    return given.length === right.length && timingSafeEqual(given, right);
  }

  private signatureOf(blobId: string, expires: string): string {
    return createHmac('sha256', this.secret)
      .update(JSON.stringify([blobId, expires]))
      .digest('base64url');
  }
}
