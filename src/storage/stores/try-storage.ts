import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { messageOf, newId, type Settings } from '../../platform/index.js';
import { openStore } from './open-store.js';

/** Writes, reads and deletes one small blob. Resolves to where blobs go; a rejection says what to change. */
export async function tryStorage(settings: Pick<Settings, 's3' | 'dataDir'>): Promise<string> {
  const place = settings.s3 ? `the S3 bucket "${settings.s3.bucket}"` : `the folder ${settings.dataDir}`;
  const store = await openStore(settings);
  const path = `probes/${newId()}`;
  const written = randomBytes(64);
  try {
    await store.put(path, written, written.length);
    const stream = await store.get(path);
    const read = stream && (await buffer(stream));
    await store.delete(path);
    if (!read?.equals(written)) throw new Error('what was written did not come back');
    return place;
  } catch (error) {
    const advice = settings.s3
      ? 'Check S3_BUCKET, S3_ENDPOINT, AWS_REGION and the AWS credentials, which need to put, get and delete objects.'
      : 'Make it writable, or set TERCET_DATA_DIR.';
    throw new Error(`Cannot use ${place} (${messageOf(error)}). ${advice}`, { cause: error });
  } finally {
    store.close?.();
  }
}
