import { beginningOf } from '../../platform/index.js';

const AROUND_CHARS = 150;

/** A text in pieces. It is read to its end, because only there is its hash checked. Offsets count UTF-16 units. */
type Pieces = AsyncIterable<string> | Iterable<string>;

export interface Match {
  offset: number;
  /** With what stands on either side. */
  text: string;
}

/** Up to `length` characters from `offset`, never ending in half of one. */
export async function pageOf(pieces: Pieces, offset: number, length: number) {
  let text = '';
  let totalChars = 0;
  for await (const piece of pieces) {
    const from = offset - totalChars;
    text += piece.slice(Math.max(0, from), Math.max(0, from + length + 1));
    totalChars += piece.length;
  }
  return { text: beginningOf(text, length), totalChars };
}

/** The first `most` places from `offset` on where `words` stand, in any case, and how many there are from there. */
export async function findIn(pieces: Pieces, words: string, offset: number, most: number) {
  const pattern = new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  const matches: Match[] = [];
  let count = 0;
  let window = '';
  let windowAt = 0;
  let next = offset;

  const scan = (margin: number) => {
    pattern.lastIndex = Math.max(0, next - windowAt);
    for (let found; (found = pattern.exec(window)) && pattern.lastIndex + margin <= window.length; count++) {
      next = windowAt + pattern.lastIndex;
      if (matches.length === most) continue;
      const text = window.slice(Math.max(0, found.index - AROUND_CHARS), pattern.lastIndex + AROUND_CHARS);
      matches.push({ offset: windowAt + found.index, text: text.toWellFormed() });
    }
  };

  for await (const piece of pieces) {
    window += piece;
    // A match near the end waits for the next piece, which holds what follows it.
    scan(AROUND_CHARS);
    const passed = Math.max(0, window.length - words.length - 2 * AROUND_CHARS);
    window = window.slice(passed);
    windowAt += passed;
  }
  scan(0);
  return { matches, count };
}
