import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { cite, MarkFilter } from './mark-filter.js';

const citable = {
  sources: [
    { mark: 1, text: 'See note [5].' },
    { mark: 2, text: '' },
  ],
  asked: 'Sort [2, 1] and explain x[6]',
};

it.each([
  ['A [2] and B [1][9].', 'A [2] and B [1].', [2, 1]],
  ['Both [1, 2], or none [8].', 'Both [1, 2], or none.', [1, 2]],
  ['`a[9]` and\n```\nb[1]\n\nc[9]\n```\nd [9]', '`a[9]` and\n```\nb[1]\n\nc[9]\n```\nd', []],
  ['Half [2, 9], items[0] in [2024].', 'Half [2], items[0] in [2024].', [2]],
  ['A lone ` tick\nand [9]', 'A lone ` tick\nand', []],
  [
    '[9](https://example.com), [7, 8], [2, 1], x[6], note [5]',
    '[9](https://example.com), [7, 8], [2, 1], x[6], note [5]',
    [],
  ],
])('reads the marks in %j', (written, text, marks) => {
  const cited = cite(written, citable);
  expect([cited.text, cited.sources?.map(({ mark }) => mark) ?? []]).toEqual([text, marks]);
});

it('streams the text that it stores, however the reply is split', () => {
  const piece = fc.constantFrom('[', ']', '1', '9', ' ', ',', '`', '```', '(', '\n', 'a', '[1]', ' [9]');
  const property = fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
    const filter = new MarkFilter(citable);
    expect(pieces.map((each) => filter.push(each)).join('') + filter.end()).toBe(cite(pieces.join(''), citable).text);
  });
  fc.assert(property, { seed: 21, numRuns: 2000 });
});

it.each([
  ['The warranty on the frame is 7 years.', [3]],
  ['It lasts. A full charge takes 6 hours. 电池在室内存放。', [1, 4]],
  ['The warranty on the frame is 9 years.', []],
  ['I could not find how long the warranty on the frame is.', []],
  ['The frame has a warranty.', []],
  ['Here is what the manual has written about that: "A full charge takes 6 hours."', [1]],
  ['Done.', []],
])('gives %j, which has no marks, the passages that it repeats', (answer, marks) => {
  const texts = [
    'A full charge takes 6 hours.',
    'We have built bikes for 7 years.',
    'Warranty: the frame is covered for 7 years.',
    '冬天把电池在室内存放。',
  ];
  const sources = texts.map((text, at) => ({ mark: at + 1, text }));
  expect(
    cite(answer, { sources, asked: 'How long is the warranty on the frame?' }).sources?.map(({ mark }) => mark) ?? [],
  ).toEqual(marks);
});
