import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { firstUnmatched, fits } from './pattern.js';

it.each([
  [{ a: 1, b: 2 }, { a: 1 }, { a: 2 }],
  [{ a: 1 }, { b: null }, { a: null }],
  [[1, 2], [1, 2], [1]],
  ['7', '7', 7],
  ['Hello, World', { contains: ['hello', 'world'] }, { contains: ['hello', 'moon'] }],
  ['Hello', { notContains: 'bye' }, { notContains: ['bye', 'hell'] }],
  ['it is 42.', { matches: '\\b42\\b' }, { matches: '\\b4\\b' }],
  [3, { atLeast: 3, atMost: 3 }, { atLeast: 1, atMost: 2 }],
  ['b', { oneOf: ['a', 'b'] }, { oneOf: ['a'] }],
  [{ a: 1, b: 2 }, { equals: { a: 1, b: 2 } }, { equals: { a: 1 } }],
  ['서울'.normalize('NFD'), { contains: '서울' }, { contains: '부산' }],
])('%j fits %j and not %j', (actual, right, wrong) => {
  expect([fits(actual, right), fits(actual, wrong)]).toEqual([true, false]);
});

it('lets nothing that is missing meet a condition', () => {
  expect(fits(undefined, { notContains: 'x' })).toBe(false);
});

it('finds patterns in their order, with anything between them', () => {
  const marked = fc.uniqueArray(fc.tuple(fc.nat(), fc.boolean()), { selector: ([item]) => item });
  const property = fc.property(marked, (pairs) => {
    const items = pairs.map(([item]) => item);
    const wanted = pairs.filter(([, keep]) => keep).map(([item]) => item);

    expect(firstUnmatched(items, wanted)).toBeUndefined();
    expect(firstUnmatched(items, wanted.toReversed())).toBe(wanted.at(-2));
  });

  fc.assert(property, { seed: 1 });
});
