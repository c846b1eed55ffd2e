import type { Agent } from 'node:http';
import type { Readable } from 'node:stream';
import { NoSuchKey, S3, type S3ClientConfig, S3ServiceException } from '@aws-sdk/client-s3';
import { type BlobStore, type ByteRange, StoreRefusal } from './blob-store.js';

const CHECK_SETTINGS =
  'Check the AWS credentials and their rights. For a server that takes no bucket in the path, set S3_FORCE_PATH_STYLE=false.';

export class S3Store implements BlobStore {
  private readonly client: S3;

  /** What `config` leaves out comes from the AWS SDK's own variables and files. */
  constructor(
    readonly bucket: string,
    config: Pick<S3ClientConfig, 'endpoint' | 'region' | 'credentials' | 'forcePathStyle'>,
    agent?: Agent,
  ) {
    this.client = new S3({
      ...config,
      // With no logger the SDK writes to the console. Its failures reach us as errors.
      logger: { debug() {}, info() {}, warn() {}, error() {} },
      forcePathStyle: config.forcePathStyle ?? config.endpoint !== undefined,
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
    await this.client.putObject(object, { abortSignal: signal }).catch((error: unknown) => {
      throw explained(error, CHECK_SETTINGS);
    });
  }

  async get(path: string, range?: ByteRange): Promise<Readable | undefined> {
    try {
      const object = { Bucket: this.bucket, Key: path, Range: range && `bytes=${range.start}-${range.end}` };
      return (await this.client.getObject(object)).Body as Readable;
    } catch (error) {
      if (error instanceof NoSuchKey) return undefined;
      throw explained(error, `Without s3:ListBucket, S3 says this of a missing file too. ${CHECK_SETTINGS}`);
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

function explained(error: unknown, advice: string): unknown {
  if (!(error instanceof S3ServiceException && error.$metadata.httpStatusCode === 403)) return error;
  return new StoreRefusal(`S3 answered 403 ${error.name}: ${error.message}. ${advice}`, { cause: error });
}
