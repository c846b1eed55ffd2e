import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Owner } from '../../auth/index.js';
import type { Limits } from '../../platform/index.js';
import { type BlobsService, mediaTypeOf, prepareImage, type StoredBlob, withScratch } from '../../storage/index.js';

/** Like an upload, it is judged by its bytes and stored as a JPEG that any provider takes. Throws a `TercetError` if not. */
export function putImage(
  bytes: Buffer,
  owner: Owner,
  blobs: BlobsService,
  limits: Limits,
  signal: AbortSignal,
): Promise<StoredBlob> {
  return withScratch(async (folder) => {
    const original = join(folder, 'image');
    await writeFile(original, bytes);
    const file = await prepareImage(original, await mediaTypeOf(original, ['image']), owner, limits, signal);
    return blobs.put({ folder: 'results', mimeType: 'image/jpeg', content: { file } }, signal);
  });
}
