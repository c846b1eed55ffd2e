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
    const textsOf = (kind: string) =>
      office.relationshipsOf(path).flatMap((part) => (part.type === kind && textOf(office, part.path)) || []);
    const texts = [
      textOf(office, path),
      ...textsOf('diagramData'),
      ...textsOf('notesSlide').map((notes) => `Notes: ${notes}`),
    ];
    return { number: index + 1, text: isHidden(office, path) ? '' : texts.join('\n\n') };
  });
}

function isHidden(office: OfficePackage, path: string): boolean {
  let hidden = false;
  office.visit(path, {
    open(name, { show }) {
      hidden ||= name === 'sld' && (show === '0' || show === 'false');
    },
  });
  return hidden;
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
      if (name === 'sp' || name === 'pt') blocks.push(take());
    },
  });
  return blocks.filter(Boolean).join('\n\n');
}
