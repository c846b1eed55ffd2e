import { expect, it } from '@jest/globals';
import { createEvent, until, useTercet } from './support/index.js';

const tercet = useTercet({
  config: 'export default { limits: { eventRetentionMs: 1000 } }',
  env: { TERCET_RUNS_PER_MINUTE: '100' },
});

const EXPIRED = { code: 'CURSOR_EXPIRED' };
const eventsLeft = async (sessionId: string) =>
  (
    await tercet.sql(
      'SELECT FROM tercet.event WHERE "sessionId" = $1 UNION ALL SELECT FROM tercet.event_pack WHERE "sessionId" = $1',
      [sessionId],
    )
  ).length;

it('removes old events and keeps the messages, from which a client can go on', async () => {
  const alice = tercet.user();
  const run = await alice.sendUntilEnd('Hello');

  await until(async () => (await eventsLeft(run.sessionId)) === 0);

  await expect(alice.events(run)).rejects.toMatchObject(EXPIRED);
  await expect(alice.followSession(run.sessionId, 1).all()).rejects.toMatchObject(EXPIRED);
  const { messages, eventCursor } = await alice.session(run.sessionId);
  expect(messages.nodes.map(({ text }) => text)).toEqual(['Hello', 'You said: Hello']);
  expect(await alice.events(run, eventCursor)).toEqual([]);

  tercet.model.when('Lunch', { calls: [createEvent()] });
  await alice.send('Lunch', { sessionId: run.sessionId });
  expect((await alice.followSession(run.sessionId, eventCursor).waitFor('CUSTOM')).seq).toBe(eventCursor + 1);
});

it('keeps every event of an unfinished run however old, and removes them after it has ended', async () => {
  const alice = tercet.user();
  tercet.model.when('Lunch', { calls: [createEvent()] });
  const earlier = await alice.sendUntilEnd('Hello');
  const paused = await alice.sendUntilPaused('Lunch', { sessionId: earlier.sessionId });

  // Once a later session's events are gone, the paused run's are old too.
  const later = await alice.sendUntilEnd('Hello');
  await until(async () => (await eventsLeft(later.sessionId)) === 0);

  await expect(alice.events(earlier)).rejects.toMatchObject(EXPIRED);
  const following = alice.follow(paused);
  await following.waitFor('RUN_FINISHED');
  expect(following.events[0]).toMatchObject({ __typename: 'RunQueued' });

  await alice.approve(paused);
  await until(async () => (await eventsLeft(paused.sessionId)) === 0);
});

it('removes a log that is longer than one batch', async () => {
  const { id, sessionId } = await tercet.user().sendUntilEnd('Hello');
  await tercet.sql(
    `WITH session AS (
       UPDATE tercet.session SET "lastSeq" = "lastSeq" + 12000, "oldestEventAt" = now() WHERE id = $1 RETURNING "lastSeq"
     )
     INSERT INTO tercet.event ("sessionId", "runId", at, seq, body)
     SELECT $1, $2, now(), generate_series("lastSeq" - 11999, "lastSeq"), '{}' FROM session`,
    [sessionId, id],
  );

  await until(async () => (await eventsLeft(sessionId)) === 0);

  const due = await tercet.sql('SELECT "oldestEventAt" FROM tercet.session WHERE id = $1', [sessionId]);
  expect(due).toEqual([{ oldestEventAt: null }]);
});

it("forgets a user's count of runs once its minute is over", async () => {
  const [alice, bob] = [tercet.user(), tercet.user()];
  await Promise.all([alice.sendUntilEnd('Hello'), bob.sendUntilEnd('Hello')]);
  const counted = () =>
    tercet.sql('SELECT "userId" FROM tercet.rate_window WHERE "userId" = ANY ($1)', [[alice.id, bob.id]]);

  await tercet.sql('UPDATE tercet.rate_window SET "windowEndsAt" = now() WHERE "userId" = $1', [alice.id]);
  await until(async () => (await counted()).length < 2);

  expect(await counted()).toEqual([{ userId: bob.id }]);
});
