import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import ICAL from 'ical.js';
import { ToolError } from '../tool-error.js';
import { editEntry, editOccurrence, newEntry, withException } from './edits.js';
import { eventText } from './event-text.js';
import { toIcs } from './ics.js';
import { byStart, eventAt, occurrencesOf } from './occurrences.js';

const ALWAYS = { from: new Date('2000-01-01'), to: new Date('2040-01-01') };
const create = (fields, zone = 'Europe/Berlin') => newEntry({ title: 'Standup', ...fields }, zone);
const at = (entry, date = null) => eventAt(entry, { entryId: 'e', date });
const all = (entry, range = ALWAYS) => occurrencesOf('e', entry, range, { limit: 2000 }).sort(byStart);
const starts = (entry, range?) => all(entry, range).map(({ startAt }) => startAt.slice(0, 16));
const edit = (entry, fields, date = null) => editEntry(entry, at(entry, date), { id: 'e', ...fields });
const editOne = (entry, date, fields) => editOccurrence(entry, date, at(entry, date), { id: 'e', ...fields });

describe('a new event', () => {
  it.each([
    [{ start: '2027-01-15T15:00Z' }, '2027-01-15T15:00:00.000Z', '2027-01-15T16:00:00.000Z'],
    [{ start: '2027-01-15t15:00:00+0530' }, '2027-01-15T09:30:00.000Z', '2027-01-15T10:30:00.000Z'],
    [{ start: '2027-10-31T02:30+01:00' }, '2027-10-31T01:30:00.000Z', '2027-10-31T02:30:00.000Z'],
    [{ start: '2027-03-28' }, '2027-03-27T23:00:00.000Z', '2027-03-28T22:00:00.000Z'],
    [{ start: '2027-05-01', end: '2027-05-03' }, '2027-04-30T22:00:00.000Z', '2027-05-03T22:00:00.000Z'],
    [
      { start: '2027-05-01T00:00', end: '2027-05-02T00:00', allDay: true },
      '2027-04-30T22:00:00.000Z',
      '2027-05-01T22:00:00.000Z',
    ],
    [{ start: '2027-09-05', timeZone: 'America/Santiago' }, '2027-09-05T04:00:00.000Z', '2027-09-06T03:00:00.000Z'],
  ])('reads %j', (fields, startAt, endAt) => {
    expect(create(fields)).toMatchObject({ startAt, endAt });
  });

  it.each([
    [{ start: '2027-02-30T10:00' }, 'no such date'],
    [{ start: '2027-01-15T10:00+25:00' }, 'no such date'],
    [{ start: '0001-01-15T10:00' }, 'within the years'],
    [{ start: '2027-01-15', allDay: false }, 'time of day'],
    [{ start: '2027-01-15T10:00', timeZone: '+09:00' }, 'IANA'],
    [{ start: '2027-01-15', recurrence: 'FREQ=DAILY;BYHOUR=1,2' }, 'BYHOUR'],
    [{ start: '2027-01-15', recurrence: 'FREQ=DAILY;INTERVAL=0' }, 'INTERVAL'],
    [{ start: '2027-01-15', recurrence: 'FREQ=DAILY;UNTIL=20260101' }, 'no occurrence'],
    [{ start: '2027-01-15', recurrence: 'FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30' }, 'no occurrence'],
    [{ start: '2027-01-15', recurrence: 'FREQ=DAILY;INTERVAL=7;BYDAY=MO' }, 'no occurrence'],
    [{ start: '2027-01-15', recurrence: 'FREQ=WEEKLY;BYMONTHDAY=3' }, 'not valid'],
    [{ start: '2027-01-15', recurrence: 'FREQ=MONTHLY;BYDAY=0MO' }, 'recurrence'],
  ])('refuses %j', (fields, cause) => {
    expect(() => create(fields)).toThrow(cause);
    expect(() => create(fields)).toThrow(ToolError);
  });

  it('is made or refused in words, whatever the model writes', () => {
    const time = fc.oneof(
      fc.string(),
      fc.stringMatching(/^[12]\d{3}-[01]\d-[0-3]\d(T[0-2]\d:[0-6]\d(Z|\+[0-2]\d)?)?$/),
    );
    const parts = ['FREQ=DAILY', 'FREQ=MONTHLY', 'COUNT=3', 'BYDAY=-1FR', 'BYDAY=MO', 'BYSETPOS=2', 'UNTIL=20279999'];
    const recurrence = fc.subarray(parts).map((chosen) => chosen.join(';'));
    const property = fc.property(fc.record({ start: time, recurrence }), (fields) => {
      try {
        return all(create(fields), { from: new Date('1800-01-01'), to: new Date('2300-01-01') }).length > 0;
      } catch (error) {
        return error instanceof ToolError;
      }
    });
    expect(fc.check(property, { seed: 1, numRuns: 150 }).counterexample).toBeNull();
  });
});

describe('a series', () => {
  const weekly = create({ start: '2027-03-22T09:00', recurrence: 'FREQ=WEEKLY;COUNT=3' });

  it('begins on the first day that its rule gives', () => {
    const entry = create({ start: '2027-01-15T09:00', recurrence: 'rrule:byday=mo;freq=weekly;count=2;' });
    expect(starts(entry)).toEqual(['2027-01-18T08:00', '2027-01-25T08:00']);
  });

  it('keeps an occurrence whose time the clocks skip, an hour later', () => {
    const entry = create({ start: '2027-03-27T02:30', recurrence: 'FREQ=DAILY;COUNT=3' });
    expect(starts(entry)).toEqual(['2027-03-27T01:30', '2027-03-28T01:30', '2027-03-29T00:30']);
  });

  it.each([
    ['20270117', 3],
    ['20270117T080000Z', 3],
    ['20270117T075959Z', 2],
  ])('ends at UNTIL=%s', (until, count) => {
    expect(all(create({ start: '2027-01-15T09:00', recurrence: `FREQ=DAILY;UNTIL=${until}` }))).toHaveLength(count);
  });

  it.each(['FREQ=DAILY', 'FREQ=DAILY;BYMONTH=6', 'FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1'])(
    'with no end is found centuries after its start: %s',
    (recurrence) => {
      const range = { from: new Date('2190-06-01'), to: new Date('2190-07-01') };
      expect(all(create({ start: '1950-01-01T09:00', recurrence }), range).length).toBeGreaterThan(0);
    },
  );

  it('is moved from any of its occurrences without losing the earlier ones, or a deletion', () => {
    const moved = edit(withException(weekly, '2027-03-29', null), { start: '2027-04-06T10:00' }, '2027-04-05');
    expect(starts(moved)).toEqual(['2027-03-23T09:00', '2027-04-06T08:00']);
  });

  it('is not moved to a day that its rule does not give', () => {
    const mondays = create({ start: '2027-03-22T09:00', recurrence: 'FREQ=WEEKLY;BYDAY=MO' });
    expect(() => edit(mondays, { start: '2027-03-23' })).toThrow('Give a new recurrence');
  });

  it('passes a new title on to an occurrence that was moved, which is found only at its new time', () => {
    const entry = edit(editOne(weekly, '2027-03-29', { start: '2027-06-01' }), { title: 'Sync' });
    const june = { from: new Date('2027-06-01'), to: new Date('2027-07-01') };
    expect(all(entry, june)).toMatchObject([{ id: 'e_2027-03-29', title: 'Sync' }]);
    expect(starts(entry)).toEqual(['2027-03-22T08:00', '2027-04-05T07:00', '2027-06-01T07:00']);
  });

  it('becomes a single event when its recurrence is cleared', () => {
    expect(starts(edit(weekly, { recurrence: '' }))).toEqual(['2027-03-22T08:00']);
  });
});

describe('a changed event', () => {
  const lunch = create({ start: '2027-01-15T12:00', end: '2027-01-15T13:30', location: 'Canteen' });

  it.each([
    [{ start: '2027-01-15T16:00' }, { startAt: '2027-01-15T15:00:00.000Z', endAt: '2027-01-15T16:30:00.000Z' }],
    [{ start: '2027-07-01' }, { startAt: '2027-07-01T10:00:00.000Z', allDay: false }],
    [{ end: '2027-01-15T14:00' }, { startAt: lunch.startAt, endAt: '2027-01-15T13:00:00.000Z' }],
    [{ timeZone: 'Asia/Seoul' }, { startAt: '2027-01-15T03:00:00.000Z', timeZone: 'Asia/Seoul' }],
    [{ allDay: true }, { startAt: '2027-01-14T23:00:00.000Z', endAt: '2027-01-15T23:00:00.000Z' }],
    [{ location: '' }, { ...lunch, location: null }],
  ])('keeps what %j leaves out', (fields, expected) => {
    expect(edit(lunch, fields)).toMatchObject(expected);
  });
});

it.each([
  ['FREQ=WEEKLY;COUNT=3', /every week on Monday.*3 times/],
  ['FREQ=MONTHLY;UNTIL=20271231', /every month until December 31, 2027/],
])('says in words how %s repeats', (recurrence, words) => {
  expect(eventText(at(create({ start: '2027-03-22T09:00', recurrence })), 'en')).toMatch(words);
});

it('writes ICS files that ical.js reads to the same instants', () => {
  const zone = fc.constantFrom('UTC', 'Europe/Berlin', 'America/New_York', 'Australia/Lord_Howe', 'Asia/Kathmandu');
  const rule = fc.constantFrom('WEEKLY;INTERVAL=5;COUNT=25', 'MONTHLY;BYDAY=-1FR;COUNT=14', 'MONTHLY;UNTIL=20290101');
  const day = fc.date({ min: new Date('2027-01-01'), max: new Date('2027-12-31'), noInvalidDate: true });

  const property = fc.property(zone, rule, day, (timeZone, recurrence, first) => {
    const start = `${first.toISOString().slice(0, 10)}T09:15`;
    const plain = create({ start, timeZone, recurrence: `FREQ=${recurrence}` });
    const [, second, third] = all(plain).map(({ id }) => id.slice(2));
    const entry = withException(editOne(plain, second, { start: `${second}T17:00` }), third, null);

    const file = new ICAL.Component(ICAL.parse(toIcs(entry, { entryId: 'e', date: null }, new Date('2027-01-01'))));
    const event = new ICAL.Event(file.getFirstSubcomponent('vevent'));
    const read = [];
    for (let times = event.iterator(), time = times.next(); time; time = times.next()) {
      const { startDate, endDate } = event.getOccurrenceDetails(time);
      read.push([startDate.toJSDate().toISOString(), endDate.toJSDate().toISOString()]);
    }
    expect(read).toEqual(all(entry).map(({ startAt, endAt }) => [startAt, endAt]));
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
