import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { differences, match, withNewIds } from './compare-requests.js';

const RECORDED_AT = Date.parse('2027-01-14T10:00:00Z');
const clockAfter = (ms) => ({ recordedAt: RECORDED_AT, replayedAt: RECORDED_AT + ms, slackMs: 5000, timeZone: 'UTC' });

const requestOf = ([event, order], at, said = 'Move it to 2027-02-01T12:00') => [
  `user: ${said}`,
  `tool: ${JSON.stringify({ id: event, order_id: `ord_${order.slice(-12)}`, createdAt: new Date(at - 900), today: new Date(at).toISOString().slice(0, 10) })}`,
  `assistant: calls move ${JSON.stringify({ event, note: `for ord_${order.slice(-12)}` })}`,
];
const ids = fc.uniqueArray(fc.uuid(), { minLength: 4, maxLength: 4, selector: (id) => id.slice(-12) });
const laterMs = fc.integer({ min: 0, max: 3e10 });

it('takes new ids and a later clock for the same request, and puts the new ids in the reply', () => {
  const property = fc.property(ids, laterMs, ([a, b, c, d], ms) => {
    const found = match(requestOf([a, b], RECORDED_AT), requestOf([c, d], RECORDED_AT + ms), clockAfter(ms));

    expect(withNewIds({ id: a, order: `ord_${b.slice(-12)}` }, found)).toEqual({ id: c, order: `ord_${d.slice(-12)}` });
  });
  fc.assert(property, { seed: 1 });
});

it('notices another word, another time, or an id in the wrong place', () => {
  const property = fc.property(ids, fc.constantFrom(0, 60_000, 400 * 86_400_000), ([a, b, c, d], ms) => {
    const recorded = requestOf([a, b], RECORDED_AT);
    const sent = (said?) => requestOf([c, d], RECORDED_AT + ms, said);
    const changed = [
      sent('Copy it to 2027-02-01T12:00'),
      sent('Move it to 2027-02-02T12:00'),
      sent('Move it to 2027-02-01T13:00'),
      sent().with(2, sent()[2].replace(c, a)),
    ];

    for (const request of changed) expect(match(recorded, request, clockAfter(ms))).toBeUndefined();
    expect(differences(recorded, changed[0])).toEqual([expect.stringContaining('user: [-Move-]{+Copy+} it')]);
    expect(differences(recorded, changed[3]).join()).toContain('[-ID1-]{+ID3+}');
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
