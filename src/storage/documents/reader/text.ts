import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { TextFormat } from '../document-type.js';
import type { DocumentText } from '../document.js';
import { Unreadable } from './job.js';

export async function readText(bytes: Uint8Array, format: TextFormat): Promise<DocumentText> {
  const written = decode(bytes).replaceAll('\0', '');
  const { title, text } =
    format === 'html'
      ? (await import('./html.js')).readHtml(written)
      : format === 'csv'
        ? { title: undefined, text: (await import('./csv.js')).readCsv(written) }
        : { title: format === 'markdown' ? /^# +(.+)/m.exec(written.slice(0, 1000))?.[1] : undefined, text: written };
  return { format, title, pages: [{ number: null, text }] };
}

/** A guess at an older encoding would put wrong letters in names without anyone being told. */
function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable('The text is not in UTF-8 or UTF-16. Save it as UTF-8; in Excel that is "CSV UTF-8".');
  }
}
