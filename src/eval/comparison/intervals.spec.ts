import { expect, it } from '@jest/globals';
import { changeOf, rateOf } from './intervals.js';

const rounded = ({ low, high }) => [low, high].map((bound) => Number(bound.toFixed(4)));

// The worked examples of Newcombe's two papers in Statistics in Medicine 17 (1998).
it.each([
  [81, 263, [0.2553, 0.3662]],
  [0, 20, [0, 0.1611]],
])('bounds %i of %i', (passed, total, bounds) => {
  expect(rounded(rateOf({ passed, total }))).toEqual(bounds);
});

it.each([
  [56, 70, 48, 80, [0.0524, 0.3339]],
  [9, 10, 3, 10, [0.1705, 0.809]],
  [10, 10, 0, 10, [0.6075, 1]],
])('bounds %i of %i less %i of %i', (a, m, b, n, bounds) => {
  expect(rounded(changeOf({ passed: b, total: n }, { passed: a, total: m }))).toEqual(bounds);
});
