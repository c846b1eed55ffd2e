import { expect, it } from '@jest/globals';
import { createEvent, Gate, until, useTercet } from './support/index.js';

const tercet = useTercet({ config: 'export default { limits: { eventPackingMs: 500 } }' });

const rowsOf = (table, { sessionId }) =>
  tercet.sql(`SELECT * FROM tercet.${table} WHERE "sessionId" = $1`, [sessionId]);
const packed = (run) => until(async () => (await rowsOf('event', run)).length === 0);
const asSent = (events) => events.map(({ seq, agui }) => ({ seq, agui }));

it('replays a packed log as it was first sent, from any cursor, and goes on into the live one', async () => {
  const alice = tercet.user();
  tercet.model.when('Lunch', { calls: [createEvent()], answer: { text: ['Boo', 'ked 😀', ' 好的'], paceMs: 80 } });
  const run = await alice.send('Lunch');
  const live = alice.follow(run);
  await alice.approve(await alice.waitForPause(run));
  const sent = asSent(await live.all());

  await packed(run);

  for (const after of [0, 1, 9, sent.length - 1])
    expect(asSent(await alice.events(run, after))).toEqual(sent.slice(after));
  const following = alice.followSession(run.sessionId, 0);
  const next = await alice.send('Hello', { sessionId: run.sessionId });
  await following.waitFor(({ runId, type }) => runId === next.id && type === 'RUN_FINISHED');
  expect(following.events.map(({ seq }) => seq)).toEqual(following.events.map((_, index) => index + 1));
});

it("keeps an answer's text only in its message, and the timeline whole", async () => {
  const words = Array.from({ length: 600 }, () => `${crypto.randomUUID()} `);
  tercet.model.when('Ramble', { answer: { text: words } });
  const run = await tercet.user().sendUntilEnd('Ramble');

  await packed(run);

  const bytes = (await rowsOf('event_pack', run)).reduce((sum, { data }) => sum + data.length, 0);
  expect(bytes).toBeLessThan(1500);
  const { adminTimeline } = await tercet
    .user({ admin: true })
    .gql('query ($id: ID!) { adminTimeline(runId: $id) { __typename } }', run);
  expect(adminTimeline.filter(({ __typename }) => __typename === 'StageEntry')).toHaveLength(3);
});

it('splits a run of many events, and packs none of it until it has ended', async () => {
  const alice = tercet.user();
  const calls = Array.from({ length: 80 }, (_, day) => createEvent(`Day ${day}`));
  tercet.model.when('Many', { calls });
  const run = await alice.sendUntilPaused('Many');
  await packed(await alice.sendUntilEnd('Hello'));
  expect(await rowsOf('event_pack', run)).toEqual([]);

  const live = alice.follow(run);
  await alice.reject(run);
  const sent = asSent(await live.all());
  await packed(run);

  expect((await rowsOf('event_pack', run)).length).toBeGreaterThan(1);
  expect(asSent(await alice.events(run))).toEqual(sent);
});

it('lets a client follow a run from its beginning when it is retried after being packed', async () => {
  const [alice, gate] = [tercet.user(), new Gate()];
  let fails = true;
  tercet.model.when('Flaky', () => (fails ? { error: { status: 401 } } : gate.pass().then(() => 'Back.')));
  const run = await alice.sendUntilEnd('Flaky');
  await packed(run);

  fails = false;
  await alice.retry(run);

  expect((await alice.session(run.sessionId)).eventCursor).toBe(0);
  const following = alice.followSession(run.sessionId, 0);
  await following.waitFor('RUN_ERROR');
  gate.open();
  await following.waitFor('RUN_FINISHED');
  expect(following.events.map(({ seq }) => seq)).toEqual(following.events.map((_, index) => index + 1));
  expect((await alice.waitForEnd(run)).answer.text).toBe('Back.');
});

it('deletes the packs with their session', async () => {
  const alice = tercet.user();
  const run = await alice.sendUntilEnd('Hello');
  await packed(run);
  expect(await rowsOf('event_pack', run)).toHaveLength(1);

  await alice.deleteSession(run.sessionId);

  expect(await rowsOf('event_pack', run)).toEqual([]);
});
