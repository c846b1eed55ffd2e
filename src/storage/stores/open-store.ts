import { join } from 'node:path';
import { outboundAgent, type Settings } from '../../platform/index.js';
import type { BlobStore } from './blob-store.js';
import { DiskStore } from './disk-store.js';

export async function openStore({ s3, dataDir }: Pick<Settings, 's3' | 'dataDir'>): Promise<BlobStore> {
  if (!s3) return new DiskStore(join(dataDir, 'blobs'));
  const { S3Store } = await import('./s3-store.js');
  // The SDK insists on a region, which most servers other than Amazon's ignore.
  const region = process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || (s3.endpoint && 'us-east-1');
  return new S3Store(s3.bucket, { endpoint: s3.endpoint, region, forcePathStyle: s3.pathStyle }, await outboundAgent());
}
