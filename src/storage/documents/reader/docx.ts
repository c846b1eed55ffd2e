import { zipSync } from 'fflate';
import mammoth from 'mammoth';
import { readHtml } from './html.js';
import type { OfficePackage } from './package.js';
import { WordNumbering } from './word-numbering.js';

/** A Word file does not say where its pages end: that is worked out when it is laid out. */
export async function readWord(office: OfficePackage, path: string): Promise<string> {
  // With no lists to go by, the library adds no numbers of its own.
  const noLists = Buffer.from('<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"/>');
  const parts = { ...office.parts, [path]: Buffer.from(withShownText(office, path)), 'word/numbering.xml': noLists };
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  const options = { convertImage, includeEmbeddedStyleMap: false };
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(zipSync(parts, { level: 0 })) }, options);
  return [...marginsOf(office, path, 'header'), readHtml(value).text, ...marginsOf(office, path, 'footer')].join(
    '\n\n',
  );
}

/** The library drops the value of a simple field, and counts every list from 1. */
function withShownText(office: OfficePackage, path: string): string {
  const numbering = new WordNumbering(office);
  return new TextDecoder()
    .decode(office.parts[path])
    .replace(/<\/?w:fldSimple\b(?:[^>"]|"[^"]*")*>|<w:pPrChange\b.*?<\/w:pPrChange>|<w:pPr\s*\/>/gs, '')
    .replace(/<w:pPr>.*?<\/w:pPr>/gs, (properties) => {
      const label = numbering.labelOf(properties).replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
      return label ? `${properties}<w:r><w:t xml:space="preserve">${label} </w:t></w:r>` : properties;
    });
}

/** Each different line once, but for bare page numbers. */
function marginsOf(office: OfficePackage, path: string, kind: 'header' | 'footer'): Set<string> {
  let text = '';
  for (const part of office.relationshipsOf(path).filter(({ type }) => type === kind)) {
    office.visit(part.path, {
      text(piece, within) {
        if (within.at(-1) === 't') text += piece;
      },
      close(name) {
        text += { p: '\n', br: '\n', tab: ' ' }[name] ?? '';
      },
    });
  }
  return new Set(
    text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => !/^\d{0,3}$/.test(line)),
  );
}
