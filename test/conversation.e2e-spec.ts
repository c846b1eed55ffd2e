import { describe, expect, it } from '@jest/globals';
import { createEvent, Gate, listEvents, outline, textsOf, until, useTercet } from './support/index.js';

const tercet = useTercet({ config: 'export default { limits: { sessionWaitingRuns: 5 } }' });

/** A run that has streamed "So far" and waits there. */
async function stalled(user, text) {
  const gate = new Gate();
  tercet.model.when(text, { answer: { text: ['So', ' far', gate, ', so good.'] } });
  const run = await user.send(text);
  const following = user.follow(run);
  await following.waitFor(({ delta }) => delta === ' far');
  return { run, gate, following };
}

const sessionsOf = async (user) => (await user.gql('{ sessions { nodes { id } } }')).sessions.nodes;
const textsIn = (session) => session.messages.nodes.map(({ text }) => text);

describe('sending', () => {
  it('makes one session and one run of a requestId that is sent ten times at once', async () => {
    const alice = tercet.user();

    const runs = await Promise.all(Array.from({ length: 10 }, () => alice.send('once', { requestId: 'r1' })));

    expect(new Set(runs.map(({ id }) => id)).size).toBe(1);
    await alice.waitForEnd(runs[0]);
    expect(await sessionsOf(alice)).toHaveLength(1);
    expect(tercet.model.requestsFor('once')).toHaveLength(1);
  });

  it.each(['QUEUE', 'REPLACE', 'REJECT'])(
    'leaves a paused run alone when its own request is repeated with %s',
    async (whenBusy) => {
      const alice = tercet.user();
      const { sessionId } = await alice.sendUntilEnd('hello');
      tercet.model.when('repeat me', { calls: [createEvent()] });
      const input = { sessionId, requestId: 'r1', whenBusy };
      const run = await alice.sendUntilPaused('repeat me', input);

      expect(await alice.send('repeat me', input)).toMatchObject({ id: run.id, status: 'AWAITING_APPROVAL' });
      expect(await alice.pendingApprovals()).toHaveLength(1);
    },
  );

  it('answers five messages sent at once in order, each seeing those before it and none after', async () => {
    const alice = tercet.user();
    const { sessionId } = await alice.sendUntilEnd('hello');

    const runs = await Promise.all([1, 2, 3, 4, 5].map((n) => alice.send(`burst-${n}`, { sessionId })));
    await Promise.all(runs.map((run) => alice.waitForEnd(run)));

    const stored = textsIn(await alice.session(sessionId)).slice(2);
    const order = stored.filter((text) => text.startsWith('burst'));
    expect(stored).toEqual(order.flatMap((text) => [text, `You said: ${text}`]));
    const seen = tercet.model.requestsFor('burst').map(({ body }) => JSON.stringify(body).match(/burst-\d/g));
    expect(seen).toEqual(order.map((text, index) => [...order.slice(0, index).flatMap((old) => [old, old]), text]));
  });

  it("keeps the session's zone and locale, and sends each request as the last one plus more", async () => {
    const alice = tercet.user();
    const { sessionId } = await alice.sendUntilEnd('prefix 1', {
      timeZone: 'asia/seoul',
      locale: 'ko_KR',
      context: { screen: '</context>' },
    });

    await alice.sendUntilEnd('prefix 2', { sessionId });

    const [first, second] = tercet.model.requestsFor('prefix').map(({ body }) => body.messages);
    expect(second.slice(0, first.length)).toEqual(first);
    expect(first.at(-1).content).toContain('"client":{"screen":"\\u003c/context>"}');
    expect(second.at(-1).content).toMatch(/\+09:00".*"timeZone":"Asia\/Seoul","locale":"ko-KR"}/);
  });

  it.each([
    ['an empty message', { text: ' \n' }, 'BAD_USER_INPUT', 'empty'],
    ['an oversized message', { text: 'a'.repeat(200_001) }, 'TOO_LARGE', 'messageChars'],
    ['an unknown zone', { timeZone: 'Mars/Olympus' }, 'BAD_USER_INPUT', 'Mars/Olympus'],
    ['a malformed locale', { locale: 'not a locale' }, 'BAD_USER_INPUT', 'locale'],
    ['a malformed id', { sessionId: '42' }, 'BAD_USER_INPUT', 'sessionId'],
    ['an unknown session', { sessionId: '00000000-0000-4000-8000-000000000000' }, 'NOT_FOUND', 'session'],
    ['an endless requestId', { requestId: 'r'.repeat(5000) }, 'BAD_USER_INPUT', 'requestId'],
  ])('refuses %s by name, and stores nothing', async (_, input, code, cause) => {
    const alice = tercet.user();

    await expect(alice.send('hello', input)).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });

    expect(await sessionsOf(alice)).toEqual([]);
  });

  it('goes on working after the model could not be reached', async () => {
    const alice = tercet.user();
    tercet.model.when('doomed', () => ({ error: { status: 401 } }));
    const failed = await alice.sendUntilEnd('doomed');

    const next = await alice.sendUntilEnd('still there?', { sessionId: failed.sessionId });

    expect(failed).toMatchObject({ status: 'FAILED', answer: null, error: { code: 'MODEL_FAILED' } });
    expect(next.answer.text).toBe('You said: still there?');
    await expect(alice.retry(failed)).rejects.toMatchObject({ code: 'CONFLICT' });
  });
});

describe('a busy session', () => {
  it('refuses with REJECT, and past its limit of waiting runs', async () => {
    const alice = tercet.user();
    const { run, gate } = await stalled(alice, 'slow one');
    const { sessionId } = run;

    await expect(alice.send('no', { sessionId, whenBusy: 'REJECT' })).rejects.toMatchObject({ code: 'SESSION_BUSY' });
    let last;
    for (let n = 0; n < 5; n++) last = await alice.send('waiting', { sessionId });
    await expect(alice.send('no', { sessionId })).rejects.toThrow('sessionWaitingRuns');

    gate.open();
    await alice.waitForEnd(last);
    expect(textsIn(await alice.session(sessionId))).not.toContain('no');
  });

  it('cancels every unfinished run with REPLACE, and keeps the text that was seen', async () => {
    const alice = tercet.user();
    const { run, following } = await stalled(alice, 'slow two');
    const { sessionId } = run;
    const queued = await alice.send('never read', { sessionId });

    await alice.sendUntilEnd('instead', { sessionId, whenBusy: 'REPLACE' });

    expect(outline(await following.all()).slice(-3)).toEqual([
      'TEXT_MESSAGE_END',
      'STEP_FINISHED INTENT',
      'RUN_FINISHED CANCELLED',
    ]);
    expect(outline(await alice.events(queued))).toEqual(['RUN_STARTED', 'RUN_FINISHED CANCELLED']);
    expect(textsIn(await alice.session(sessionId))).toEqual([
      'slow two',
      'So far',
      'never read',
      'instead',
      'You said: instead',
    ]);
    await until(() => tercet.model.requestsFor('slow two')[0].closed);
  });

  it('lets a paused run keep its turn before a message that was already waiting', async () => {
    const alice = tercet.user();
    const gate = new Gate();
    tercet.model.when('first in line', { calls: [createEvent()] }).when('first in line', () => gate.pass());
    const first = await alice.send('first in line');
    const second = await alice.send('second in line', { sessionId: first.sessionId });
    gate.open();
    const paused = await alice.waitForPause(first);
    expect(await alice.run(second)).toMatchObject({ status: 'QUEUED' });

    await alice.approve(paused);

    expect(await alice.waitForEnd(second)).toMatchObject({ status: 'COMPLETED' });
    expect(await alice.cancel(first)).toMatchObject({ status: 'COMPLETED' });
  });
});

describe('the record', () => {
  it('gives a client that reloads in mid-answer the same messages and cards as one that stayed', async () => {
    const alice = tercet.user();
    const gate = new Gate();
    tercet.model.when('reload', { calls: [listEvents], answer: { text: ['Nothing', ' at', gate, ' all.'] } });
    const { sessionId } = await alice.sendUntilEnd('hello');
    const stayed = alice.followSession(sessionId, 0);
    const run = await alice.send('reload', { sessionId });
    await stayed.waitFor(({ delta }) => delta === ' at');

    const loaded = await alice.session(sessionId);
    const reloaded = alice.followSession(sessionId, loaded.eventCursor);
    gate.open();
    await Promise.all(
      [stayed, reloaded].map((client) => client.waitFor(({ runId, outcome }) => runId === run.id && outcome)),
    );

    const written = (session) =>
      session.messages.nodes.filter(({ role, text }) => role === 'ASSISTANT' && text).map(({ id, text }) => [id, text]);
    const final = await alice.session(sessionId);
    expect(loaded.activeRun.id).toBe(run.id);
    expect(new Map([...written(loaded), ...textsOf(reloaded.events)])).toEqual(textsOf(stayed.events));
    expect(new Map(written(final))).toEqual(textsOf(stayed.events));
    const { toolCallId, card } = await reloaded.waitFor('TOOL_CALL_RESULT');
    const { messageId } = await reloaded.waitFor('TOOL_CALL_START');
    expect(final.messages.nodes.find(({ id }) => id === messageId).toolCalls).toMatchObject([{ id: toolCallId, card }]);
    expect(final.eventCursor).toBe(stayed.events.at(-1).seq);
  });

  it('replays a run from any cursor', async () => {
    const alice = tercet.user();
    const run = await alice.sendUntilEnd('hello');
    const all = await alice.events(run);

    expect(await alice.events(run, 4)).toEqual(all.slice(4));
    expect(await alice.events(run, all.length)).toEqual([]);
    await expect(alice.followSession(run.sessionId, all.length + 1).all()).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
    });
  });

  it('finds an event, and a deletion, of which no process sent word', async () => {
    const alice = tercet.user();
    const runs = [await alice.sendUntilEnd('hello'), await alice.sendUntilEnd('hello')];
    const [added, deleted] = runs.map(({ sessionId }) => alice.followSession(sessionId, 0));
    const [{ seq }] = await Promise.all([added.waitFor('RUN_FINISHED'), deleted.waitFor('RUN_FINISHED')]);

    await tercet.sql(
      `WITH gone AS (DELETE FROM tercet.session WHERE id = $2),
         bumped AS (UPDATE tercet.session SET "lastSeq" = $3 WHERE id = $1)
       INSERT INTO tercet.event SELECT "sessionId", "runId", at, $3, body FROM tercet.event WHERE "sessionId" = $1 AND seq = 1`,
      [runs[0].sessionId, runs[1].sessionId, seq + 1],
    );

    expect(await added.waitFor((event) => event.seq > seq)).toMatchObject({ __typename: 'RunQueued' });
    expect(await deleted.all()).toHaveLength(seq);
    await alice.deleteSession(runs[0].sessionId);
  });

  it('pages sessions and messages without a gap or a repeat', async () => {
    const alice = tercet.user();
    const ids = [];
    for (const text of ['a', 'b', 'c']) ids.push((await alice.sendUntilEnd(text)).sessionId);
    await alice.sendUntilEnd('d', { sessionId: ids[0] });
    const info = 'pageInfo { hasNextPage hasPreviousPage startCursor endCursor }';
    const sessions = async (after) =>
      (
        await alice.gql(`query ($after: String) { sessions(first: 2, after: $after) { nodes { title } ${info} } }`, {
          after,
        })
      ).sessions;
    const messages = async (before) =>
      (
        await alice.gql(
          `query ($id: ID!, $before: String) { session(id: $id) { messages(last: 3, before: $before) { nodes { text } ${info} } } }`,
          { id: ids[0], before },
        )
      ).session.messages;

    const [newest, latest] = [await sessions(), await messages()];

    expect(newest).toMatchObject({ nodes: [{ title: 'a' }, { title: 'c' }], pageInfo: { hasNextPage: true } });
    expect(await sessions(newest.pageInfo.endCursor)).toMatchObject({
      nodes: [{ title: 'b' }],
      pageInfo: { hasNextPage: false },
    });
    expect(latest).toMatchObject({
      nodes: [{ text: 'You said: a' }, { text: 'd' }, { text: 'You said: d' }],
      pageInfo: { hasPreviousPage: true },
    });
    expect(await messages(latest.pageInfo.startCursor)).toMatchObject({
      nodes: [{ text: 'a' }],
      pageInfo: { hasPreviousPage: false },
    });
    await expect(sessions('nonsense')).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    await expect(alice.gql('{ sessions(first: 201) { nodes { id } } }')).rejects.toThrow('pageSize');
  });

  it('adds about as many bytes at turn 100 as at turn 10', async () => {
    const alice = tercet.user();
    const { sessionId } = await alice.sendUntilEnd('turn 001');
    const following = alice.followSession(sessionId, 0);
    for (let turn = 2; turn <= 100; turn++) {
      const run = await alice.send(`turn ${String(turn).padStart(3, '0')}`, { sessionId });
      if (turn % 5 === 0) await following.waitFor(({ runId, outcome }) => runId === run.id && outcome);
    }

    const sizeIn = (table) => `(SELECT sum(pg_column_size(row.*)) FROM tercet.${table} row WHERE "runId" = run.id)`;
    const [tenth, hundredth] = await tercet.sql(
      `SELECT (pg_column_size(run.*) + ${['message', 'event', 'model_call'].map(sizeIn).join(' + ')})::int AS bytes
       FROM tercet.run WHERE "sessionId" = $1 AND turn IN (10, 100) ORDER BY turn`,
      [sessionId],
    );
    expect(Math.abs(hundredth.bytes / tenth.bytes - 1)).toBeLessThan(0.1);
  });

  it('stores U+0000 and lone surrogates from anyone, and keeps an emoji whole across deltas', async () => {
    const alice = tercet.user();
    tercet.model.when('odd text', {
      plan: ['a\0b'],
      calls: [createEvent('x\0\ud83dy')],
      answer: { text: ['a\0', 'b \ud83d', '\ude00 \udc00'], paceMs: 60 },
    });
    const run = await alice.sendUntilPaused('odd text \0 \ud800', { context: { 'k\0': '\ud800' } });
    await alice.approve(run);

    const events = await alice.events(run);

    expect(await alice.run(run)).toMatchObject({
      status: 'COMPLETED',
      input: { text: 'odd text \ufffd \ufffd' },
      answer: { text: 'a\ufffdb 😀 \ufffd' },
      toolCalls: [{ status: 'SUCCEEDED' }],
    });
    expect([...textsOf(events).values()]).toEqual(['a\ufffdb 😀 \ufffd']);
  });

  it('keeps two calls apart that a provider gave the same id', async () => {
    const alice = tercet.user();
    tercet.model.when('same id', { calls: [{ ...listEvents, id: 'call_0' }], plan: [] });
    const first = await alice.sendUntilEnd('same id 1');

    const second = await alice.sendUntilEnd('same id 2', { sessionId: first.sessionId });

    expect([...first.toolCalls, ...second.toolCalls]).toMatchObject([{ status: 'SUCCEEDED' }, { status: 'SUCCEEDED' }]);
    expect(second.toolCalls[0].id).not.toBe(first.toolCalls[0].id);
    const { body } = tercet.model.requestsFor('same id 2').findLast(({ stage }) => stage === 'execution');
    expect(body.messages.filter(({ role }) => role === 'tool')).toHaveLength(2);
    expect(tercet.model.refusals).toEqual([]);
  });
});

it('reads from the database only the turns that are new to the worker, also where the first one is hidden', async () => {
  const alice = tercet.user();
  const hidden = await alice.sendUntilEnd('Hallo');
  const { sessionId } = await alice.sendUntilEnd('Read once', { replaceRunId: hidden.id });
  for (const text of ['Two', 'Three']) await alice.sendUntilEnd(text, { sessionId });
  await tercet.sql(`UPDATE tercet.message SET text = 'Read again' WHERE text = 'Read once'`);

  await alice.sendUntilEnd('Fourth of four', { sessionId });

  const sent = JSON.stringify(tercet.model.requestsFor('Fourth of four')[0].body);
  expect(sent).not.toContain('Read again');
  expect(sent).toContain('Read once');
});
