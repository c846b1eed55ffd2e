import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { findIn, pageOf } from './scan-text.js';

const textOf = (maxLength: number, minLength = 0) =>
  fc.string({ unit: fc.constantFrom('a', 'A', 'b', '.', '(', '\\', '😀'), minLength, maxLength, size: 'max' });
const pieces = fc.array(textOf(200), { maxLength: 8 });
const options = { seed: 4, numRuns: 200 };

describe('a stored text, however it is split,', () => {
  it('is the sum of its pages, none of which ends in half a character', async () => {
    const property = fc.asyncProperty(pieces, fc.integer({ min: 2, max: 300 }), async (parts, length) => {
      const whole = parts.join('');
      let read = '';
      while (read.length < whole.length) {
        const { text, totalChars } = await pageOf(parts, read.length, length);
        expect([text.isWellFormed(), text.length > 0, text.length <= length, totalChars]).toEqual([
          true,
          true,
          true,
          whole.length,
        ]);
        read += text;
      }
      expect(read).toBe(whole);
    });
    await fc.assert(property, options);
  });

  it('has the matches that a plain search of the whole finds', async () => {
    const property = fc.asyncProperty(pieces, textOf(3, 1), fc.nat(400), async (parts, words, from) => {
      const whole = parts.join('');
      const find = (at: number) => whole.toLowerCase().indexOf(words.toLowerCase(), at);
      const all = [];
      for (let at = find(from); at >= 0; at = find(at + words.length)) {
        all.push({ offset: at, text: whole.slice(Math.max(0, at - 150), at + words.length + 150).toWellFormed() });
      }

      expect(await findIn(parts, words, from, 30)).toEqual({ count: all.length, matches: all.slice(0, 30) });
    });
    await fc.assert(property, options);
  });
});
