import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const ALGORITHM = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts JSON for the database. `context` says whose it is: a value that is copied to another row does not open there. */
export class Cipher {
  private readonly key: Buffer;

  constructor(secret: string) {
    this.key = Buffer.from(hkdfSync('sha256', secret, '', 'tercet:mcp', 32));
  }

  encrypt(value: object, context: string[]): Buffer {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv(ALGORITHM, this.key, iv).setAAD(Buffer.from(JSON.stringify(context)));
    const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return Buffer.concat([iv, cipher.getAuthTag(), body]);
  }

  /** Undefined if it was made with another key or context, or has been changed. */
  decrypt<T>(stored: Buffer, context: string[]): T | undefined {
    try {
      const decipher = createDecipheriv(ALGORITHM, this.key, stored.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES })
        .setAAD(Buffer.from(JSON.stringify(context)))
        .setAuthTag(stored.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
      const json = Buffer.concat([decipher.update(stored.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]);
      return JSON.parse(json.toString()) as T;
    } catch {
      return undefined;
    }
  }
}
