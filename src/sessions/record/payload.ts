import type { Caller } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
import type { SignedUrls, StoredBlob } from '../../storage/index.js';
import type { StoredPayload } from '../entities/tool-call.entity.js';

export function toPayload({ id, bucket, path, sha256, size, mimeType }: StoredBlob): StoredPayload {
  return { blobId: id, storageBucket: bucket, storagePath: path, payloadSha256: sha256, size, mimeType };
}

export function toBlob({
  blobId,
  storageBucket,
  storagePath,
  payloadSha256,
  size,
  mimeType,
}: StoredPayload): StoredBlob {
  return { id: blobId, bucket: storageBucket, path: storagePath, sha256: payloadSha256, size, mimeType };
}

/** As the API shows it. Where it is kept is only an admin's business. */
export function showPayload(payload: StoredPayload, { admin }: Caller, urls: SignedUrls): Schema.StoredPayload {
  return {
    storageBucket: admin ? payload.storageBucket : null,
    storagePath: admin ? payload.storagePath : null,
    payloadSha256: payload.payloadSha256,
    size: payload.size,
    url: urls.sign(payload.blobId),
  };
}
