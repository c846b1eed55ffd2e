import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { PASSAGE_BYTES, splitPassages } from './split-passages.js';

it('loses nothing, breaks no character, and keeps within its size and its page', () => {
  const piece = fc.tuple(fc.constantFrom('word ', 'x', '. ', '\n', '\n\n', '\n# ', '汉', '。', '😀'), fc.nat(400));
  const page = fc.array(piece).map((pieces) => pieces.map(([text, times]) => text.repeat(times)).join(''));
  const property = fc.property(fc.array(page, { maxLength: 3 }), (texts) => {
    const passages = splitPassages(texts.map((text, number) => ({ number, text })));
    const onPage = (number) => passages.flatMap(({ page: own, text }) => (own === number ? text : [])).join('');

    expect(texts.map((_, number) => onPage(number).replace(/\s/g, ''))).toEqual(
      texts.map((text) => text.replace(/\s/g, '')),
    );
    expect(
      passages.filter(({ text }) => !text || !text.isWellFormed() || Buffer.byteLength(text) > PASSAGE_BYTES),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 21, numRuns: 200 });
});

it("gives each part of a long table the table's header, and each row once", () => {
  const rows = Array.from({ length: 500 }, (_, at) => `| No. ${at} | Paid. Thanks. |`);
  const passages = splitPassages([{ number: 1, text: ['Title', '| Id | State |', ...rows].join('\n') }]);

  expect(passages.length).toBeGreaterThan(5);
  expect(passages.flatMap(({ text }) => text.split('| Id | State |\n')[1].split('\n'))).toEqual(rows);
});

it('keeps the header past a row that has to be cut, and drops it where the table ends', () => {
  const rows = Array.from(
    { length: 200 },
    (_, at) => `| ${at} | ${at === 20 ? 'A long note. '.repeat(300) : 'Short.'} |`,
  );
  const passages = splitPassages([
    { number: 1, text: ['| Id | Note |', ...rows, '', 'Prose. '.repeat(500)].join('\n') },
  ]);

  expect(passages.filter(({ text }) => text.startsWith('| Id | Note |\n') !== /Short|note/.test(text))).toEqual([]);
});
