import { beginningOf } from '../../platform/index.js';
import type { Passage } from '../../sessions/index.js';
import type { DocumentPage } from '../../storage/index.js';

/** In UTF-8, so that it is about as many tokens in any script: a long paragraph. */
export const PASSAGE_BYTES = 1500;
const HEADER_BYTES = PASSAGE_BYTES / 2;

/** Where a text may be cut, best first. */
const BREAKS = [/\n(?=#{1,6} )/g, /\n\n/g, /(?<=[.!?。！？|])\n/g, /[.!?]\s|[。！？]/g, /\n/g, /\s/g];

export type PagePassage = Omit<Passage, 'document'>;

/** No passage spans two pages. One that begins in the middle of a table begins with the table's header. */
export function splitPassages(pages: DocumentPage[]): PagePassage[] {
  return pages
    .flatMap(({ number, sheet = null, text }) =>
      [...partsOf(text)].map((part) => ({ text: part, page: number, sheet })),
    )
    .map((passage, position) => ({ ...passage, position }));
}

function* partsOf(text: string): Generator<string> {
  let tableStart: number | undefined;
  for (let start = 0; start < text.length;) {
    const isPastTable = text[start - 1] === '\n' && text[start] !== '|';
    const header = tableStart === undefined || isPastTable ? '' : headerAt(text, tableStart);
    const window = beginningIn(text.slice(start, start + PASSAGE_BYTES + 1), PASSAGE_BYTES - Buffer.byteLength(header));
    const part = start + window.length === text.length ? window : window.slice(0, bestBreakIn(window));
    if (part.trim()) yield (header + part).trim();
    for (const end = start + part.length; start < end; start++) {
      if (start === 0 || text[start - 1] === '\n') tableStart = text[start] === '|' ? (tableStart ?? start) : undefined;
    }
  }
}

function beginningIn(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return beginningOf(text, read);
}

function bestBreakIn(window: string): number {
  for (const pattern of BREAKS) {
    const last = [...window.matchAll(pattern)].at(-1);
    if (last && last.index >= window.length / 4) return last.index + last[0].length;
  }
  return window.length;
}

/** A table's first row, unless it would take up too much of each passage. */
function headerAt(text: string, start: number): string {
  const beginning = beginningIn(text.slice(start, start + HEADER_BYTES), HEADER_BYTES);
  return beginning.slice(0, beginning.indexOf('\n') + 1);
}
