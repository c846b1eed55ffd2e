import type { DocumentPage } from '../document.js';
import type { OfficePackage } from './package.js';
import { tableText } from './table.js';

/** In the order of the show, each with its speaker's notes. */
export function readSlides(office: OfficePackage, presentation: string): DocumentPage[] {
  const linked = office.linkedFrom(presentation);
  const slides: string[] = [];
  let isPastList = false;
  office.visit(presentation, {
    open(name, attributes) {
      if (name === 'sldId' && !isPastList) slides.push(linked(attributes).path);
    },
    // Sections name the slides once more.
    close(name) {
      isPastList ||= name === 'sldIdLst';
    },
  });
  return slides.map((path, index) => {
    const notesPart = office.relationshipsOf(path).find(({ type }) => type === 'notesSlide');
    const notes = notesPart && textOf(office, notesPart.path);
    return { number: index + 1, text: textOf(office, path) + (notes ? `\n\nNotes: ${notes}` : '') };
  });
}

function textOf(office: OfficePackage, path: string): string {
  const blocks: string[] = [];
  let rows: string[][] = [];
  let text = '';
  let isSlideNumber = false;
  const take = () => {
    const taken = text.trim();
    text = '';
    return taken;
  };
  office.visit(path, {
    open(name, { type }) {
      if (name === 'tbl') rows = [];
      if (name === 'tr') rows.push([]);
      if (name === 'fld' || name === 'r') isSlideNumber = type === 'slidenum';
    },
    text(part, within) {
      if (within.at(-1) === 't' && !isSlideNumber && !within.includes('Fallback')) text += part;
    },
    close(name) {
      if (name === 'p' || name === 'br') text += '\n';
      if (name === 'tc') rows.at(-1)?.push(take());
      if (name === 'tbl') blocks.push(tableText(rows));
      if (name === 'sp') blocks.push(take());
    },
  });
  return blocks.filter(Boolean).join('\n\n');
}
