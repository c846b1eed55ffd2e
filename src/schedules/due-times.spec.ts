import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { checkCron, nextTime, parseTime } from './due-times.js';

function timesOf(cron, zone, from, count) {
  let last = new Date(from);
  return Array.from({ length: count }, () => (last = nextTime(cron, zone, last)).toISOString().slice(5, 16));
}

it.each([
  ['0 9 * * *', 'Europe/Berlin', '2027-03-27T00:00Z', ['03-27T08:00', '03-28T07:00']],
  ['30 2 * * *', 'Europe/Berlin', '2027-03-27T12:00Z', ['03-28T01:30', '03-29T00:30']],
  ['30 2 * * *', 'Europe/Berlin', '2027-10-30T12:00Z', ['10-31T00:30', '11-01T01:30']],
  ['0 * * * *', 'Europe/Berlin', '2027-10-30T23:10Z', ['10-31T00:00', '10-31T01:00', '10-31T02:00']],
  ['0 * * * *', 'America/New_York', '2027-03-14T05:10Z', ['03-14T06:00', '03-14T07:00', '03-14T08:00']],
  ['0 0 * * *', 'America/Santiago', '2027-09-04T12:00Z', ['09-05T04:00', '09-06T03:00']],
  ['15 2 * * *', 'Australia/Lord_Howe', '2027-10-02T00:00Z', ['10-02T15:45', '10-03T15:15']],
  ['0 0 L * *', 'Asia/Kolkata', '2028-02-01T00:00Z', ['02-28T18:30', '03-30T18:30']],
])('fires "%s" in %s after %s at %j', (cron, zone, from, times) => {
  expect(timesOf(cron, zone, from, times.length)).toEqual(times);
});

const CHANGES = [
  ['Europe/Berlin', '2027-03-28T01:00Z'],
  ['Europe/Berlin', '2027-10-31T01:00Z'],
  ['America/New_York', '2027-11-07T06:00Z'],
  ['America/Santiago', '2027-04-04T03:00Z'],
  ['Australia/Lord_Howe', '2027-04-03T15:00Z'],
];

it('finds the same times wherever near a change of the clocks the search begins, and one a day for a daily cron', () => {
  const hours = fc.constantFrom('0', '1', '2', '3', '23', '1-3', '*');
  const property = fc.property(
    fc.constantFrom(...CHANGES),
    fc.nat(59),
    hours,
    fc.integer({ min: -300, max: 300 }),
    ([zone, change], minute, hour, shift) => {
      const cron = `${minute} ${hour} * * *`;
      const from = new Date(Date.parse(change) + shift * 60_000);
      let [before, chained] = [
        undefined,
        nextTime(cron, zone, new Date(Date.parse(change) - (hour === '*' ? 7 : 40) * 3_600_000)),
      ];
      while (chained <= from) [before, chained] = [chained, nextTime(cron, zone, chained)];

      expect(nextTime(cron, zone, from)).toEqual(chained);
      if (!/^\d+$/.test(hour)) return;
      expect(Math.abs((chained - before) / 3_600_000 - 24)).toBeLessThanOrEqual(1);
    },
  );
  fc.assert(property, { seed: 20, numRuns: 150 });
});

it('gives a cron back or refuses it with a reason, whatever it is', () => {
  const field = fc.stringMatching(/^[0-9*/,L#W?MON-]{1,4}$/);
  const property = fc.property(
    fc.oneof(
      fc.string(),
      fc.array(field, { minLength: 5, maxLength: 6 }).map((fields) => fields.join(' ')),
    ),
    (written) => {
      let outcome;
      try {
        outcome = nextTime(checkCron(written, 60_000), 'UTC', new Date()) > new Date(0) && 'due';
      } catch (error) {
        outcome = error.code;
      }
      expect(['due', 'BAD_USER_INPUT']).toContain(outcome);
    },
  );
  fc.assert(property, { seed: 20, numRuns: 300 });
});

it("reads a time on the zone's clock, unless it has an offset", () => {
  const read = (text) => parseTime(text, 'Asia/Seoul').toISOString();

  const times = [
    'T09:00',
    'T00:00Z',
    'T01:00+01:00',
    ' 02:00+02:00',
    'T01:00+01:00[Europe/Berlin]',
    'T01:00[Europe/Berlin]',
  ];

  expect(times.map((time) => read(`2027-01-15${time}`))).toEqual(times.map(() => '2027-01-15T00:00:00.000Z'));
});
