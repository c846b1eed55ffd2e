import { expect, it } from '@jest/globals';
import { createEvent, Gate, outline, textsOf, useTercet } from './support/index.js';

const tercet = useTercet({ env: { TZ: 'America/Los_Angeles' } });

it('streams a plain answer through all three steps, for one model request', async () => {
  const alice = tercet.user();
  const gate = new Gate();
  tercet.model.when('Hello', { answer: { text: ['Hi', ' there', gate, ', Alice.'] } });

  const started = await alice.send('Hello');
  const following = alice.follow(started);
  await following.waitFor(({ delta }) => delta === ' there');
  gate.open();
  const events = await following.all();

  expect(started.status).toBe('QUEUED');
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  expect(events[0]).toMatchObject({ __typename: 'RunQueued', input: { text: 'Hello' } });
  expect(outline(events)).toEqual([
    'RUN_STARTED',
    'STEP_STARTED INTENT',
    'TEXT_MESSAGE_START',
    'TEXT_MESSAGE_CONTENT',
    'TEXT_MESSAGE_END',
    'STEP_FINISHED INTENT',
    'STEP_STARTED EXECUTION',
    'STEP_FINISHED EXECUTION',
    'STEP_STARTED ORGANIZATION',
    'STEP_FINISHED ORGANIZATION',
    'RUN_FINISHED SUCCESS',
  ]);
  const run = await alice.run(started);
  expect([...textsOf(events)]).toEqual([[run.answer.id, 'Hi there, Alice.']]);
  expect(run).toMatchObject({ status: 'COMPLETED', answer: { text: 'Hi there, Alice.' } });
  expect(run.usage).toMatchObject([
    { stage: 'INTENT', model: 'scripted', modelCalls: 1, outputTokens: expect.any(Number) },
  ]);
  expect(tercet.model.requestsFor('Hello')).toHaveLength(1);
});

it('asks before it creates an event, then makes it in the zone of the run and answers', async () => {
  const alice = tercet.user();
  tercet.model.when('Lunch', {
    plan: ['Book it'],
    calls: [createEvent('Lunch', '2027-01-15T15:00')],
    answer: 'Booked.',
  });

  const started = await alice.send('Lunch on 15 January at three', { timeZone: 'Asia/Seoul' });
  const following = alice.follow(started);
  const { approvals } = await following.waitFor('RUN_FINISHED');
  expect(approvals).toMatchObject([{ status: 'PENDING', preview: { text: expect.stringContaining('Lunch') } }]);
  expect(await alice.calendar()).toEqual([]);

  expect(await alice.approve({ ...started, approvals })).toMatchObject({ status: 'QUEUED' });
  const events = await following.all();

  const firstSnapshot = events.find(({ type }) => type === 'ACTIVITY_SNAPSHOT');
  expect(outline(events.filter((event) => event.type !== 'ACTIVITY_SNAPSHOT' || event === firstSnapshot))).toEqual([
    'RUN_STARTED',
    'STEP_STARTED INTENT',
    'ACTIVITY_SNAPSHOT',
    'STEP_FINISHED INTENT',
    'STEP_STARTED EXECUTION',
    'TOOL_CALL_START',
    'TOOL_CALL_ARGS',
    'TOOL_CALL_END',
    'STEP_FINISHED EXECUTION',
    'RUN_FINISHED INTERRUPT',
    'RUN_STARTED',
    'STEP_STARTED EXECUTION',
    'TOOL_CALL_RESULT',
    'STEP_FINISHED EXECUTION',
    'STEP_STARTED ORGANIZATION',
    'TEXT_MESSAGE_START',
    'TEXT_MESSAGE_CONTENT',
    'TEXT_MESSAGE_END',
    'STEP_FINISHED ORGANIZATION',
    'RUN_FINISHED SUCCESS',
  ]);
  const calendar = await alice.calendar();
  expect(calendar).toMatchObject([{ title: 'Lunch', startAt: '2027-01-15T06:00:00.000Z', timeZone: 'Asia/Seoul' }]);
  expect(await alice.run(started)).toMatchObject({
    answer: { text: 'Booked.' },
    todos: [{ key: '1', title: 'Book it', status: 'COMPLETED' }],
    approvals: [{ status: 'APPROVED', decidedBy: alice.id }],
    toolCalls: [{ status: 'SUCCEEDED', card: { type: 'calendar_card.v1', data: { id: calendar[0].id } } }],
  });
  expect(tercet.model.requestsFor('Lunch').map(({ stage }) => stage)).toEqual(['intent', 'execution', 'organization']);
});
