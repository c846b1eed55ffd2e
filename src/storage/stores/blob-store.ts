import type { Readable } from 'node:stream';

/** Both ends are included, as in HTTP. */
export interface ByteRange {
  start: number;
  end: number;
}

/** The store answered, and said no. Trying again will not help. */
export class StoreRefusal extends Error {}

/** Where bytes are kept. A path is written once. The class is the injection token. */
export abstract class BlobStore {
  abstract readonly bucket: string;

  /** `body` holds exactly `size` bytes. After a failure a part of it may be there. */
  abstract put(path: string, body: Buffer | Readable, size: number, signal?: AbortSignal): Promise<void>;

  /** Resolves to nothing if there is no such path. */
  abstract get(path: string, range?: ByteRange): Promise<Readable | undefined>;

  /** Succeeds if there is no such path. */
  abstract delete(path: string): Promise<void>;

  close?(): void;
}
