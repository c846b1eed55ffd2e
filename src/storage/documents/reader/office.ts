import type { Limits } from '../../../platform/index.js';
import type { DocumentText } from '../document.js';
import { Unreadable } from './job.js';
import { OfficePackage } from './package.js';
import { readSlides } from './pptx.js';

export async function readOffice(bytes: Uint8Array, limits: Limits): Promise<DocumentText> {
  const office = new OfficePackage(bytes, limits);
  const main = office.relationshipsOf().find(({ type }) => type === 'officeDocument')?.path ?? '';
  if (main.startsWith('word/'))
    return {
      format: 'docx',
      pages: [{ number: null, text: await (await import('./docx.js')).readWord(office, main) }],
    };
  if (main.startsWith('ppt/')) return { format: 'pptx', pages: readSlides(office, main) };
  if (/^xl\/.*\.xml$/.test(main))
    return { format: 'xlsx', pages: (await import('./xlsx.js')).readSheets(office, main, limits) };
  throw new Unreadable(
    'The file is application/zip, and no DOCX, XLSX or PPTX. Send one of those, or a PDF.',
    'UNSUPPORTED_MEDIA',
  );
}
