import type { Agent } from 'node:http';
import type { Readable } from 'node:stream';
import { NoSuchKey, S3, type S3ClientConfig } from '@aws-sdk/client-s3';
import type { BlobStore, ByteRange } from './blob-store.js';

export class S3Store implements BlobStore {
  private readonly client: S3;

  /** What `config` leaves out comes from the AWS SDK's own variables and files. */
  constructor(
    readonly bucket: string,
    config: Pick<S3ClientConfig, 'endpoint' | 'region' | 'credentials'>,
    agent?: Agent,
  ) {
    this.client = new S3({
      ...config,
      // With no logger the SDK writes to the console. Its failures reach us as errors.
      logger: { debug() {}, info() {}, warn() {}, error() {} },
      forcePathStyle: config.endpoint !== undefined,
      // Several S3-compatible servers refuse the SDK's trailing checksums. Tercet keeps a SHA-256 of its own.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      // Node writes such a request's head at once, before an agent can readdress it to a proxy.
      ...(agent && { expectContinueHeader: false }),
      // With a bounded pool, slow downloads would take every socket and stall the uploads.
      requestHandler: {
        connectionTimeout: 5000,
        socketTimeout: 30_000,
        httpAgent: agent ?? { maxSockets: Infinity },
        httpsAgent: agent ?? { maxSockets: Infinity },
      },
    });
  }

  async put(path: string, body: Buffer | Readable, size: number, signal?: AbortSignal): Promise<void> {
    const object = { Bucket: this.bucket, Key: path, Body: body, ContentLength: size };
    await this.client.putObject(object, { abortSignal: signal });
  }

  async get(path: string, range?: ByteRange): Promise<Readable | undefined> {
    try {
      const object = { Bucket: this.bucket, Key: path, Range: range && `bytes=${range.start}-${range.end}` };
      return (await this.client.getObject(object)).Body as Readable;
    } catch (error) {
      if (error instanceof NoSuchKey) return undefined;
      throw error;
    }
  }

  async delete(path: string): Promise<void> {
    try {
      await this.client.deleteObject({ Bucket: this.bucket, Key: path });
    } catch (error) {
      if (!(error instanceof NoSuchKey)) throw error;
    }
  }

  close(): void {
    this.client.destroy();
  }
}
