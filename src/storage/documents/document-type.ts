import { extname } from 'node:path';
import { bytesAt, isSvg } from '../media/media-type.js';
import { DOCUMENT_TYPES } from './document.js';

/** What the sender called a file. It only tells one kind of text from another. */
export interface FileLabel {
  name?: string | undefined;
  mimeType?: string | undefined;
}

export type TextFormat = 'csv' | 'html' | 'markdown' | 'text';

/** Which kind of Office file an archive is shows only once it is opened. */
export type DocumentType = 'pdf' | 'office' | 'encrypted-or-old-office' | TextFormat;

const BY_EXTENSION: Record<string, TextFormat> = {
  '.csv': 'csv',
  '.tsv': 'csv',
  '.html': 'html',
  '.htm': 'html',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.mdx': 'markdown',
  '.txt': 'text',
};

export const DOCUMENT_EXTENSIONS = ['.pdf', '.docx', '.xlsx', '.pptx', ...Object.keys(BY_EXTENSION)];

/** Nothing if the file is no document. */
export async function documentTypeOf(
  file: string,
  { name = '', mimeType }: FileLabel,
): Promise<DocumentType | undefined> {
  const bytes = await bytesAt(file, 0, 4096);
  const head = bytes.toString('latin1');
  if (/^(?:\xEF\xBB\xBF)?\s*%PDF-/.test(head)) return 'pdf';
  if (head.startsWith('PK\x03\x04')) return 'office';
  if (head.startsWith('\xD0\xCF\x11\xE0')) return 'encrypted-or-old-office';
  const named = BY_EXTENSION[extname(name).toLowerCase()];
  // Old exports pad their fields with zeros. A picture or a recording shows itself at once, whatever it is called.
  const isBinary = (byte: number, at: number) =>
    (byte < 9 || (byte > 13 && byte < 26)) && !(named && byte === 0 && at >= 32);
  const isText = /^(?:\xFF\xFE|\xFE\xFF)/.test(head) || !bytes.some(isBinary);
  const isMeantAsMedia = !named && /^(?:image|audio|video)\//.test(mimeType ?? '');
  const isHtml = /^[^<\w]*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b/i.test(head);
  if (!isText || isMeantAsMedia || (!isHtml && isSvg(head)) || /^[^<\w]*\{\\rtf/.test(head)) return undefined;
  const declared = (['csv', 'html', 'markdown'] as const).find((format) =>
    mimeType?.startsWith(DOCUMENT_TYPES[format]),
  );
  return named ?? declared ?? (isHtml ? 'html' : 'text');
}
