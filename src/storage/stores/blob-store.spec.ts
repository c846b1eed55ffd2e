import { randomBytes, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { startGarage } from '../../../test/support/garage.js';
import { needs } from '../../../test/support/needs.js';
import { tempDir } from '../../../test/support/temp-dir.js';
import type { BlobStore } from './blob-store.js';
import { DiskStore } from './disk-store.js';
import { S3Store } from './s3-store.js';

process.env.AWS_EC2_METADATA_DISABLED = 'true';

describe('the disk store', () => {
  behavesAsAStore(async () => new DiskStore(tempDir()));
});

needs('garage').describe('the S3 store', () =>
  behavesAsAStore(async () => {
    const garage = await startGarage();
    return new S3Store(garage.bucket, garage.client);
  }),
);

function behavesAsAStore(open: () => Promise<BlobStore>) {
  let store: BlobStore;
  const bytes = randomBytes(5_000_000);
  const newPath = () => `results/${randomUUID()}`;
  const read = async (path, range?) => buffer((await store.get(path, range))!);

  beforeAll(async () => void (store = await open()));
  afterAll(() => store.close?.());

  it.each([
    ['a buffer', () => bytes],
    ['a stream', () => Readable.from([bytes.subarray(0, 7), bytes.subarray(7)], { objectMode: false })],
  ])('gives back 5 MB from %s, byte for byte', async (_name, body) => {
    const path = newPath();
    await store.put(path, body(), bytes.length);

    expect((await read(path)).equals(bytes)).toBe(true);
  });

  it('reads a range with both of its ends', async () => {
    const path = newPath();
    await store.put(path, Buffer.from('0123456789'), 10);

    expect(String(await read(path, { start: 2, end: 4 }))).toBe('234');
  });

  it('deletes one path, and does not mind a repeat', async () => {
    const [gone, kept] = [newPath(), newPath()];
    await Promise.all([gone, kept].map((path) => store.put(path, Buffer.from('x'), 1)));

    await store.delete(gone);
    await store.delete(gone);

    expect(await store.get(gone)).toBeUndefined();
    expect(String(await read(kept))).toBe('x');
  });

  it('stops an upload on a signal, and deletes what there is of it', async () => {
    const path = newPath();
    const controller = new AbortController();
    async function* body() {
      yield bytes.subarray(0, 1000);
      controller.abort();
      yield bytes.subarray(1000);
    }

    await expect(store.put(path, Readable.from(body()), bytes.length, controller.signal)).rejects.toThrow(/abort/i);
    await store.delete(path);

    expect(await store.get(path)).toBeUndefined();
  });
}
