import { beforeEach, describe, expect, it } from '@jest/globals';
import ICAL from 'ical.js';
import { fitting } from './support/card-schemas.js';
import { useTercet } from './support/index.js';
import { perform, propose } from './support/tool-calls.js';

const tercet = useTercet({
  env: { TZ: 'America/Los_Angeles' },
  config:
    'export default { identify: (claims) => ({ userId: claims.sub, tenantId: claims.org, admin: claims.scope === "tercet:admin" }) }',
});

let alice;
beforeEach(() => {
  alice = tercet.user();
});

const create = (args, input?) => perform(tercet, alice, 'create_calendar_event', { title: 'Lunch', ...args }, input);
const update = (args) => perform(tercet, alice, 'update_calendar_event', args);
const remove = (args) => perform(tercet, alice, 'delete_calendar_event', args);
const calendar = (user = alice) => user.calendar('2027-01-01T00:00:00Z', '2028-01-01T00:00:00Z');
const starts = async () => (await calendar()).map(({ startAt }) => startAt.slice(0, 16));
const icsPath = ({ actions }) => new URL(actions.find(({ key }) => key === 'ics').url).pathname;

async function download(card) {
  const response = await alice.get(icsPath(card)).expect(200).expect('content-type', 'text/calendar; charset=utf-8');
  return new ICAL.Event(new ICAL.Component(ICAL.parse(response.text)).getFirstSubcomponent('vevent'));
}

const WEEKLY = { start: '2027-03-22T09:00', timeZone: 'Europe/Berlin', recurrence: 'FREQ=WEEKLY;COUNT=3' };

describe('blank fields', () => {
  const BLANK = { title: '', start: '', end: '', timeZone: '', location: '', description: '', recurrence: '' };
  const series = async () => (await create({ ...WEEKLY, location: 'Room 4' })).card.data.seriesId;
  const seen = async () => (await calendar()).map(({ title, location }) => `${title}, ${location}`);

  it.each([
    { ...BLANK, title: 'Review' },
    { ...BLANK, title: 'Review', scope: '', allDay: '' },
    { title: 'Review', end: ' ', location: '', recurrence: ' ' },
  ])('clear nothing in %j, where some cannot be cleared', async (fields) => {
    const id = await series();
    const { args } = await update({ id, ...fields });

    expect(args).toEqual({ id, title: 'Review' });
    expect(await seen()).toEqual(Array(3).fill('Review, Room 4'));
  });

  it('clear a field beside others that are null', async () => {
    await update({ id: await series(), title: null, start: null, recurrence: null, location: '' });

    expect(await seen()).toEqual(Array(3).fill('Lunch, null'));
  });

  it('alone go back to the model, which is told how to clear one', async () => {
    const { card, run } = await update({ id: await series(), ...BLANK });

    expect([run.approvals, card.text]).toEqual([[], expect.stringContaining('To clear one')]);
  });
});

describe('a new event', () => {
  it("is at the wall time of the run's zone, and shown in the run's locale", async () => {
    const { card, preview } = await create({ start: '2027-01-15T15:00' }, { timeZone: 'Asia/Seoul', locale: 'ko' });

    const [event] = await calendar();
    expect(event).toMatchObject({ startAt: '2027-01-15T06:00:00.000Z', endAt: '2027-01-15T07:00:00.000Z' });
    expect(fitting(card).data).toMatchObject(event);
    expect(fitting(preview).text).toContain('2027년 1월 15일');
    expect((await download(card)).startDate.toJSDate().toISOString()).toBe(event.startAt);
  });

  it.each([
    { start: '2027-01-15 15:00', timeZone: 'asia/seoul' },
    { start: '2027-01-15T15:00:00.000+09:00', end: null, location: null, allDay: null, recurrence: '' },
  ])('may be written as %j', async (args) => {
    await create(args);
    expect(await starts()).toEqual(['2027-01-15T06:00']);
  });

  it.each([
    [{ start: '2027-03-14T02:30', timeZone: 'America/New_York' }, /does not exist.*2027-03-14T03:30/],
    [{ start: '03/04/2027' }, /start must be ISO 8601/],
    [{ start: '2027-01-15T15:00', end: '2027-01-15T14:00' }, /end must be after start/],
    [{ start: '2027-01-15T15:00', recurrence: 'FREQ=SECONDLY' }, /FREQ=SECONDLY/],
    [{ start: '2027-01-15T15:00', timeZone: 'Mars/Olympus' }, /IANA/],
  ])('goes back to the model, and to nobody for approval, with %j', async (args, cause) => {
    const { run, card } = await create(args);

    expect(run.approvals).toEqual([]);
    expect(fitting(card).data.error).toMatch(cause);
    expect(tercet.model.requestsFor(run.input.text).at(-1).results[0].result.error).toMatch(cause);
  });

  it('takes the earlier of a time that happens twice, and shows its offset', async () => {
    const { preview } = await create({ start: '2027-11-07T01:30', timeZone: 'America/New_York' });

    expect(preview.text).toMatch(/1:30\sAM UTC-04:00/);
    expect(await starts()).toEqual(['2027-11-07T05:30']);
  });

  it('that lasts all day is on that day in its card and its ICS file', async () => {
    const { card } = await create({ start: '2027-05-01', allDay: true, timeZone: 'Pacific/Auckland' });

    expect(card.text).toMatch(/Sat, May 1, 2027$/);
    expect(card.data).toMatchObject({ localStart: '2027-05-01', localEnd: '2027-05-01' });
    const { startDate, endDate } = await download(card);
    expect([String(startDate), String(endDate)]).toEqual(['2027-05-01', '2027-05-02']);
  });

  it('keeps its title as plain text in the ICS file', async () => {
    const title = `a\nEND:VEVENT, b; <script> \\n ${'점심🍜'.repeat(30)}`;
    const { card } = await create({ title, start: '2027-01-15T15:00', description: 'one\r\ntwo\0' });

    const { summary, description } = await download(card);
    expect([summary, description]).toEqual([title, 'one\ntwo\uFFFD']);
  });

  it('is previewed with what it overlaps, and a later overlap does not make the user decide again', async () => {
    await create({ title: 'Standup', ...WEEKLY });
    const paused = await propose(tercet, alice, 'create_calendar_event', { title: 'Gym', start: '2027-03-29T07:30' });
    expect(paused.approvals[0].preview.text).toContain('Overlaps: Standup · Mon, Mar 29');

    await create({ start: '2027-03-29T07:30' });
    await alice.waitForStatus(await alice.approve(paused), 'COMPLETED');
    expect(await calendar()).toHaveLength(5);
  });
});

describe('a series', () => {
  it('keeps its wall time across daylight saving', async () => {
    await create(WEEKLY);
    expect(await starts()).toEqual(['2027-03-22T08:00', '2027-03-29T07:00', '2027-04-05T07:00']);
  });

  it('is changed one occurrence at a time or as a whole, and each change can be undone', async () => {
    await create(WEEKLY);
    const listed = await perform(tercet, alice, 'list_calendar_events', { from: '2027-03-01', to: '2027-04-05' });
    const [first, second, third] = fitting(listed.card).data.events;

    const moved = await update({ id: second.id, start: '2027-03-30T16:00' });
    expect(fitting(moved.preview).text).toMatch(/^Before: .*Mar 29.*\nAfter \(this occurrence only\): .*Mar 30/);
    const deleted = await remove({ id: third.id });
    const later = await update({ id: first.id, scope: 'series', start: '2027-03-22T10:00' });
    expect(await starts()).toEqual(['2027-03-22T09:00', '2027-03-30T14:00']);
    const cleared = await remove({ id: first.seriesId });
    expect(await starts()).toEqual([]);

    for (const call of [cleared, later, deleted, moved]) fitting(await alice.press(call, 'undo'));
    expect(await starts()).toEqual(['2027-03-22T08:00', '2027-03-29T07:00', '2027-04-05T07:00']);
  });

  it('with no end is listed only up to a bound', async () => {
    await create({ start: '2027-01-01T09:00', recurrence: 'FREQ=DAILY' });

    const { card } = await perform(tercet, alice, 'list_calendar_events', { from: '0001-01-01', to: '9999-12-31' });
    expect(card.data.events.length).toBeGreaterThan(20);
    expect(card.data.more).toBe(true);
    await expect(alice.calendar('0001-01-01T00:00:00Z', '9999-01-01T00:00:00Z')).rejects.toMatchObject({
      code: 'TOO_LARGE',
    });
  });
});

describe('an event that has changed since', () => {
  it('its update was previewed is asked about again', async () => {
    const { id } = (await create({ start: '2027-01-15T12:00' })).card.data;
    const paused = await propose(tercet, alice, 'update_calendar_event', { id, start: '2027-01-15T16:00' });
    await update({ id, title: 'Lunch with the board' });

    const again = await alice.waitForPause(await alice.approve(paused));
    expect(again.approvals.at(-1).preview.data.before.title).toBe('Lunch with the board');
    expect(await starts()).toEqual(['2027-01-15T12:00']);

    await alice.waitForStatus(await alice.approve(again), 'COMPLETED');
    expect(await starts()).toEqual(['2027-01-15T16:00']);
  });

  it('a change cannot have that change undone, until the later one is', async () => {
    const created = await create({ start: '2027-01-15T12:00' });
    const moved = await update({ id: created.card.data.id, start: '2027-01-16' });

    await expect(alice.press(created, 'undo')).rejects.toMatchObject({ code: 'CONFLICT' });
    expect(await starts()).toEqual(['2027-01-16T12:00']);

    await alice.press(moved, 'undo');
    await alice.press(created, 'undo');
    expect(await starts()).toEqual([]);
  });
});

it.each([
  ['another user', () => tercet.user()],
  ['an admin', () => tercet.user({ admin: true })],
  ['the same name in another tenant', () => tercet.user({ userId: alice.id, claims: { org: 'other' } })],
])('does not exist for %s', async (_, someoneElse) => {
  const created = await create({ start: '2027-01-15T12:00' });
  const { id } = created.card.data;
  const other = someoneElse();
  const result = async (name, args) => (await perform(tercet, other, name, args)).card.data;

  expect(await calendar(other)).toEqual([]);
  expect((await result('list_calendar_events', { from: '2027-01-15' })).events).toEqual([]);
  expect((await result('update_calendar_event', { id, title: 'Mine' })).error).toContain('There is no event');
  expect((await result('delete_calendar_event', { id })).error).toContain('There is no event');
  expect((await other.get(icsPath(created.card))).status).toBe(404);
  await expect(other.press(created, 'undo')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(await calendar()).toMatchObject([{ id, title: 'Lunch' }]);
});
