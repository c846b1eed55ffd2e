import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { cutBetween } from './pack-events.js';

const runs = fc
  .array(fc.record({ gap: fc.integer({ min: 1, max: 6 }), length: fc.nat(10), ended: fc.nat(5).map(Boolean) }))
  .map((shapes) => {
    let firstSeq = 0;
    return shapes.map(({ gap, length, ended }) => {
      firstSeq += gap;
      return { firstSeq, lastSeq: firstSeq + length, finishedAt: ended ? new Date(0) : null };
    });
  });

it('cuts as late as it can without cutting into a run, however the runs overlap', () => {
  const property = fc.property(runs, fc.nat(50), (spans, lastOld) => {
    const splitsNone = (cut) =>
      spans.every(({ firstSeq, lastSeq, finishedAt }) => cut < firstSeq || (finishedAt && cut >= lastSeq));
    const places = Array.from({ length: lastOld + 1 }, (_, seq) => seq);

    expect(cutBetween(spans, lastOld)).toBe(places.findLast(splitsNone));
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});
