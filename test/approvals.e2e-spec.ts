import { expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { createEvent, listEvents, useTercet } from './support/index.js';

const tercet = useTercet();
const statuses = (run) => run.toolCalls.map(({ status }) => status);

it('completes a run that is approved the instant that its interrupt arrives', async () => {
  tercet.model.when('instant', { calls: [createEvent()] });
  const approveAtOnce = async (user) => {
    const run = await user.send('instant');
    const { approvals } = await user.follow(run).waitFor('RUN_FINISHED');
    await user.approve({ ...run, approvals });
    return [(await user.waitForEnd(run)).status, (await user.calendar()).length];
  };

  const outcomes = await Promise.all(Array.from({ length: 8 }, () => approveAtOnce(tercet.user())));

  expect(outcomes).toEqual(Array(8).fill(['COMPLETED', 1]));
});

it('runs the lookup of a batch first, and the rest only once all of it is decided', async () => {
  const alice = tercet.user();
  tercet.model.when('two things', { calls: [createEvent('Gym'), createEvent('Dentist'), listEvents] });
  const run = await alice.sendUntilPaused('two things');
  const [gym, dentist] = run.approvals;
  expect(statuses(run)).toEqual(['PENDING', 'PENDING', 'SUCCEEDED']);

  expect(await alice.decide(run, [{ approvalId: gym.id, approve: true }])).toMatchObject({
    status: 'AWAITING_APPROVAL',
  });
  expect(await alice.calendar()).toEqual([]);
  await alice.decide(run, [{ approvalId: dentist.id, approve: false, reason: 'Not that day' }]);
  const ended = await alice.waitForEnd(run);

  expect(statuses(ended)).toEqual(['SUCCEEDED', 'NOT_RUN', 'SUCCEEDED']);
  expect(await alice.calendar()).toMatchObject([{ title: 'Gym' }]);
  expect(ended.todos).toMatchObject([{ status: 'UNCONFIRMED' }]);
  expect(tercet.model.requestsFor('two things').at(-1).results).toMatchObject([
    { result: { title: 'Gym' } },
    { result: { code: 'REJECTED', error: expect.stringContaining('Not that day') } },
    { tool: 'list_calendar_events' },
  ]);
});

it('shows the next turn an approved call, and does not run it again', async () => {
  const alice = tercet.user();
  tercet.model.when('book yoga', { calls: [createEvent('Yoga')] });
  const run = await alice.sendUntilPaused('book yoga');
  await alice.approve(run);
  await alice.waitForEnd(run);

  const next = await alice.sendUntilEnd('thanks for that', { sessionId: run.sessionId });

  const calendar = await alice.calendar();
  expect(calendar).toHaveLength(1);
  expect(next.toolCalls).toEqual([]);
  expect(JSON.stringify(tercet.model.requestsFor('thanks for that')[0].body.messages)).toContain(calendar[0].id);
});

it('cancels a paused run when the user types instead of deciding', async () => {
  const alice = tercet.user();
  tercet.model.when('at three', { calls: [createEvent('Tea', '2027-01-15T15:00')] });
  tercet.model.when('make it 4pm', { calls: [createEvent('Tea', '2027-01-15T16:00')] });
  const first = await alice.sendUntilPaused('Tea at three');

  const second = await alice.sendUntilPaused('make it 4pm', { sessionId: first.sessionId });

  expect(await alice.run(first)).toMatchObject({
    status: 'CANCELLED',
    toolCalls: [{ status: 'NOT_RUN' }],
    approvals: [{ status: 'CANCELLED' }],
    todos: [{ status: 'FAILED' }],
  });
  await expect(alice.approve(first)).rejects.toMatchObject({ code: 'APPROVAL_CLOSED' });
  await alice.approve(second);
  await alice.waitForEnd(second);
  expect(await alice.calendar()).toMatchObject([{ startAt: '2027-01-15T16:00:00.000Z' }]);
  expect(tercet.model.refusals).toEqual([]);
});

it('takes a decision only from the owner, and only for an approval of that run', async () => {
  const [alice, bob, admin] = [tercet.user(), tercet.user(), tercet.user({ admin: true })];
  tercet.model.when('mine', { calls: [createEvent()] });
  const [hers, herOther, his] = await Promise.all([alice, alice, bob].map((user) => user.sendUntilPaused('mine')));
  const notFound = { code: 'NOT_FOUND' };

  await expect(alice.approve({ ...hers, approvals: herOther.approvals })).rejects.toMatchObject(notFound);
  await expect(bob.approve({ ...his, approvals: hers.approvals })).rejects.toMatchObject(notFound);
  await expect(bob.approve(hers)).rejects.toMatchObject(notFound);
  await expect(admin.approve(hers)).rejects.toMatchObject(notFound);
  const withAForgery = { ...hers, approvals: [...hers.approvals, { id: randomUUID(), status: 'PENDING' }] };
  await expect(alice.approve(withAForgery)).rejects.toMatchObject(notFound);

  expect(await alice.pendingApprovals()).toHaveLength(2);
  expect([await alice.calendar(), await bob.calendar()]).toEqual([[], []]);
});

it('sends wrong arguments back to the model, and asks the user only about the corrected call', async () => {
  const alice = tercet.user();
  const create = (args) => [{ name: 'create_calendar_event', args }];
  tercet.model.when('sloppy', { calls: [create({ title: 'Lunch' }), create('{"title": '), [createEvent()]] });

  const run = await alice.sendUntilPaused('sloppy');

  expect(statuses(run)).toEqual(['FAILED', 'FAILED', 'PENDING']);
  expect(run.approvals).toHaveLength(1);
  expect(tercet.model.requestsFor('sloppy').at(-1).results).toMatchObject([
    { result: { code: 'INVALID_ARGUMENTS', error: expect.stringContaining('start') } },
    { result: { code: 'INVALID_ARGUMENTS' } },
  ]);
});

it('asks nothing more after a rejection with no reason', async () => {
  const alice = tercet.user();
  tercet.model.when('pushy', { calls: [[createEvent('One')], [createEvent('Two')], [listEvents]] });
  const run = await alice.sendUntilPaused('pushy');

  await alice.reject(run);
  const ended = await alice.waitForEnd(run);

  expect(statuses(ended)).toEqual(['NOT_RUN', 'NOT_RUN', 'SUCCEEDED']);
  expect(ended.approvals).toHaveLength(1);
});

it('retries a run whose answer failed without running its tool again', async () => {
  const alice = tercet.user();
  let down = true;
  tercet.model.when('fragile', {
    calls: [createEvent()],
    answer: () => (down ? { error: { status: 400 } } : 'Booked.'),
  });
  const run = await alice.sendUntilPaused('fragile');
  await alice.approve(run);
  expect(await alice.waitForEnd(run)).toMatchObject({ status: 'FAILED', error: { code: 'MODEL_FAILED' } });

  down = false;
  await alice.retry(run);
  const events = await alice.events(run);

  expect(await alice.run(run)).toMatchObject({ status: 'COMPLETED', error: null, answer: { text: 'Booked.' } });
  expect(await alice.calendar()).toHaveLength(1);
  const ends = events.filter(({ type }) => type === 'RUN_FINISHED' || type === 'RUN_ERROR');
  expect(ends.map(({ outcome, code }) => outcome ?? code)).toEqual(['INTERRUPT', 'MODEL_FAILED', 'SUCCESS']);
  await expect(alice.retry(run)).rejects.toMatchObject({ code: 'CONFLICT' });
});

it('keeps a pending approval through a restart', async () => {
  const alice = tercet.user();
  tercet.model.when('overnight', { calls: [createEvent('Breakfast')] });
  const run = await alice.sendUntilPaused('overnight');

  await tercet.server.restart();

  const approvals = await alice.pendingApprovals();
  expect(approvals).toMatchObject([{ runId: run.id, preview: { text: expect.stringContaining('Breakfast') } }]);
  await alice.approve({ ...run, approvals });
  expect(await alice.waitForEnd(run)).toMatchObject({ status: 'COMPLETED' });
  expect(await alice.calendar()).toHaveLength(1);
});

it('refuses a list of decisions that names an approval twice, or an edit larger than a message', async () => {
  const alice = tercet.user();
  tercet.model.when('just once', { calls: [createEvent('Once')] });
  const run = await alice.sendUntilPaused('just once');
  const editedArgs = { title: 'Edited', start: '2027-01-15T15:00' };
  const decision = { approvalId: run.approvals[0].id, approve: true, editedArgs };

  await expect(alice.decide(run, Array(2000).fill(decision))).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringContaining('more than once'),
  });
  await expect(alice.approve(run, { ...editedArgs, title: `Edited${' '.repeat(200_000)}` })).rejects.toMatchObject({
    code: 'TOO_LARGE',
  });

  expect(await alice.run(run)).toMatchObject({ status: 'AWAITING_APPROVAL', approvals: [{ status: 'PENDING' }] });
});
