import { documentTypeOf, type FileLabel } from '../documents/document-type.js';
import { DOCUMENT_TYPES, type DocumentPage } from '../documents/document.js';
import { readDocument, type Reading } from '../documents/read-document.js';
import { decodeAudio } from '../media/decode-audio.js';
import { mediaTypeOf } from '../media/media-type.js';
import { prepareImage } from '../media/prepare-image.js';
import { type Content, type SizeLimit, spool, tooLarge } from '../uploads/spool.js';

const SIZE_LIMITS: SizeLimit[] = ['imageBytes', 'audioBytes', 'documentBytes'];

interface Prepared {
  /** The one to store. */
  file: string;
  mimeType: string;
  pages?: DocumentPage[];
}

/** Writes an upload to `reading.file` and decodes it, so that a bad one is refused now and not with its message. */
export async function prepareUpload(content: Content, label: FileLabel, reading: Reading): Promise<Prepared> {
  const { file, owner, limits, signal } = reading;
  const largest = SIZE_LIMITS.reduce((most, limit) => (limits[limit] > limits[most] ? limit : most));
  const size = await spool(content, file, limits, largest);
  const checkSize = (limit: SizeLimit) => {
    if (size > limits[limit]) throw tooLarge(limits, limit);
  };

  const documentType = await documentTypeOf(file, label);
  if (documentType) {
    checkSize('documentBytes');
    const { format, pages } = await readDocument(documentType, reading);
    return { file, mimeType: DOCUMENT_TYPES[format], pages };
  }
  const type = await mediaTypeOf(file, ['image', 'audio', 'document']);
  checkSize(`${type.kind}Bytes`);
  if (type.kind === 'image')
    return { file: await prepareImage(file, type, owner, limits, signal), mimeType: 'image/jpeg' };
  // The original is what a player wants.
  await decodeAudio(file, type, owner, limits, signal);
  return { file, mimeType: type.mimeType };
}
