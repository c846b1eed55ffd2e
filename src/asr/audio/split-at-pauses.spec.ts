import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { splitAtPauses } from './split-at-pauses.js';

const level = (frames: number, power: number) => Array<number>(frames).fill(power);

it('cuts in a pause, and not in the short gap inside a word that comes later', () => {
  const power = [...level(150, 900), ...level(20, 5), ...level(50, 900), ...level(4, 0), ...level(150, 900)];

  const [first] = splitAtPauses(power, 250);

  expect(first.end).toBeGreaterThan(150);
  expect(first.end).toBeLessThan(170);
});

it('covers any recording with no gap, in parts that are neither too long nor under a second', () => {
  const stretches = fc.array(fc.tuple(fc.integer({ min: 50, max: 400 }), fc.nat(1000)), { minLength: 1 });
  const property = fc.property(stretches, fc.integer({ min: 250, max: 1500 }), (levels, longest) => {
    const power = levels.flatMap(([frames, value]) => level(frames, value));
    const spans = splitAtPauses(power, longest);

    expect([...spans.map(({ start }) => start), power.length]).toEqual([0, ...spans.map(({ end }) => end)]);
    expect(spans.filter(({ start, end }) => end - start > longest || end - start < 50)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
