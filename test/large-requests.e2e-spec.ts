import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { createEvent, Gate, useTercet } from './support/index.js';
import { openSocket } from './support/socket.js';
import { said, Thread } from './support/thread.js';

// A request that made the server hold much would end it, and fail every test after it.
const tercet = useTercet({
  env: { NODE_OPTIONS: '--max-old-space-size=256' },
  config: 'export default { limits: { listItems: 2 } }',
});

const empties = (count) => `[${'{},'.repeat(count - 1)}{}]`;
const post = (path, body) => tercet.user().post(path).type('json').send(body);
const tooLarge = (limit) => ({ code: 'TOO_LARGE', detail: expect.stringContaining(`limits.${limit}`) });
const RUN = `/v1/agent/runs/${randomUUID()}`;

describe('a long list', () => {
  it('is refused before it is parsed, however small it was on the wire', async () => {
    const response = await fetch(`${tercet.server.url}/v1/agent/ag-ui`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${tercet.user().token}`,
        'content-type': 'application/json',
        'content-encoding': 'gzip',
      },
      body: gzipSync(`{"threadId":"t","runId":"r","messages":${empties(3_000_000)}}`),
    });

    expect(await response.json()).toMatchObject(tooLarge('jsonValues'));
  });

  it.each(['/v1/agent/runs', '/graphql'])('is refused on %s', async (path) => {
    const { body } = await post(path, `{"text":"\\"\\\\","clientTools":${empties(600_000)}}`);

    expect(body).toMatchObject(tooLarge('jsonValues'));
  });

  it('closes a socket', async () => {
    const socket = await openSocket(tercet.server, tercet.user().token);
    socket.sendText(`{"type":"ping","payload":{"list":${empties(600_000)}}}`);

    expect(await socket.closed).toEqual({ code: 1009, reason: expect.stringContaining('limits.jsonValues') });
  });

  it.each([
    ['/v1/agent/runs', 'clientTools'],
    ['/v1/agent/runs', 'attachmentIds'],
    [`${RUN}/resume`, 'decisions'],
    [`${RUN}/answers`, 'answers'],
    ...['messages', 'tools', 'context', 'resume'].map((field) => ['/v1/agent/ag-ui', field]),
  ])('on %s is checked only up to the first fault in %s', async (path, field) => {
    const { body } = await post(path, `{"threadId":"t","runId":"r","text":"Hi","${field}":${empties(99_000)}}`);

    expect(body.detail).toContain(`${field}.0`);
    expect(body.detail).not.toContain(`${field}.1`);
  });

  it('of decisions or answers is refused by its length', async () => {
    const three = (item) => [1, 2, 3].map(item);
    const decisions = three(() => ({ approvalId: randomUUID(), approve: true }));
    const answers = three(() => ({ toolCallId: randomUUID() }));

    expect((await post(`${RUN}/resume`, { decisions })).body).toMatchObject(tooLarge('listItems'));
    expect((await post(`${RUN}/answers`, { answers })).body).toMatchObject(tooLarge('listItems'));
  });

  it('of pending approvals ends at the limit', async () => {
    const alice = tercet.user();
    tercet.model.when('Book', { calls: [createEvent('Lunch')], answer: 'Booked.' });
    const runs = [];
    for (const text of ['Book 1', 'Book 2', 'Book 3']) runs.push(await alice.sendUntilPaused(text));

    expect((await alice.pendingApprovals()).map(({ id }) => id)).toEqual(
      runs.slice(0, 2).map((run) => run.approvals[0].id),
    );
  });

  it("of repeats in an admin's filter counts as one", async () => {
    const alice = tercet.user();
    const { id } = await alice.sendUntilEnd('Hello');
    const filter = {
      userId: alice.id,
      statuses: Array(70_000).fill('COMPLETED'),
      triggers: Array(70_000).fill('MESSAGE'),
    };
    const query = 'query ($filter: RunFilter) { adminRuns(filter: $filter) { nodes { id } } }';

    expect(await tercet.user({ admin: true }).gql(query, { filter })).toEqual({ adminRuns: { nodes: [{ id }] } });
  });

  it("inside a tool message's text is parsed only if a run waits for it, and counted first", async () => {
    tercet.model.when('Locate', { calls: [{ name: 'locate', args: {} }], answer: 'Found.' });
    const thread = new Thread(tercet.server, tercet.user());
    const { outcome } = await thread.say('Locate me', {
      tools: [{ name: 'locate', description: 'Locates.', parameters: {} }],
    });
    const answer = (toolCallId) => ({ messages: [{ role: 'tool', toolCallId, content: empties(6_000_000) }] });

    expect((await thread.post(answer('unknown'))).outcome).toEqual(outcome);
    const { body } = await thread.user
      .post('/v1/agent/ag-ui')
      .send({ threadId: thread.id, runId: 'r', ...answer(outcome.pendingToolCallIds[0]) });
    expect(body).toMatchObject(tooLarge('jsonValues'));
  });

  it("is taken when it is a client's copy of 10,000 turns", async () => {
    tercet.model.when('Still there', { answer: 'Yes.' });
    const turn = () => [said('a, [b], {"c"}, '.repeat(10)), { id: randomUUID(), role: 'assistant', content: 'Yes.' }];
    const messages = [...Array.from({ length: 10_000 }, turn).flat(), said('Still there?')];

    expect((await new Thread(tercet.server, tercet.user()).post({ messages })).outcome).toEqual({ type: 'success' });
  });
});

it('takes more large bodies at once than its memory could hold, and keeps none while their replies stream', async () => {
  const [user, gate] = [tercet.user(), new Gate()];
  tercet.model.when('Heavy', { answer: { text: ['Half ', gate, 'and half.'] } });
  const history = { id: 'old', role: 'assistant', content: 'x'.repeat(20_000_000) };
  const start = gzipSync(`{"runId":"r","messages":[${JSON.stringify(history)},${JSON.stringify(said('Heavy'))}],`);

  const responses = await Promise.all(
    Array.from({ length: 20 }, () =>
      fetch(`${tercet.server.url}/v1/agent/ag-ui`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${user.token}`,
          'content-type': 'application/json',
          'content-encoding': 'gzip',
        },
        body: Buffer.concat([start, gzipSync(`"threadId":"${randomUUID()}"}`)]),
      }),
    ),
  );
  gate.open();

  for (const response of responses) expect(await response.text()).toContain('RUN_FINISHED');
}, 120_000);

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(' ');
const transports = {
  HTTP: async (user, query) => (await user.post('/graphql').send({ query })).body,
  'a socket': async (user, query) => {
    const { type, payload } = await (await openSocket(tercet.server, user.token)).ask(query);
    return type === 'error' ? { errors: payload } : payload;
  },
};

describe.each(Object.entries(transports))('a query over %s', (_, ask) => {
  const only = (limit) => [{ message: expect.stringContaining(`limits.${limit}`), extensions: { code: 'TOO_LARGE' } }];
  let alice, run;

  beforeAll(async () => {
    tercet.model.when('Long', { answer: 'Read.' });
    alice = tercet.user();
    run = await alice.sendUntilEnd('Long'.padEnd(200_000, ' text'));
  });

  const inSession = (fields) => `{ session(id: "${run.sessionId}") { ${fields} } }`;

  it.each([
    [
      'aliases of its text',
      () =>
        `${inSession(times(40, (n) => `a${n}: messages(last: 2) { nodes { ...M } }`))} fragment M on Message { ${times(60, (n) => `a${n}: text`)} }`,
    ],
    ['aliases of its page', () => inSession(times(250, (n) => `a${n}: messages(last: 2) { nodes { id } }`))],
    ['aliases of its run', () => `{ ${times(300, (n) => `a${n}: run(id: "${run.id}") { input { id } }`)} }`],
  ])('is refused if it reads a long message through many %s', async (_, query) => {
    expect(await ask(alice, query())).toEqual({ data: null, errors: only('graphqlReplyBytes') });
  });

  it('reads it through a few aliases', async () => {
    const { data } = await ask(alice, `{ ${times(10, (n) => `a${n}: run(id: "${run.id}") { input { text } }`)} }`);

    expect(Object.values(data).map(({ input }) => input.text.length)).toEqual(Array(10).fill(200_000));
  });

  it.each([
    ['a field', `{ ${'__typename '.repeat(4990)} }`],
    ['a field with arguments', `{ ${'run(id: "1") { id } '.repeat(400)} }`],
    ['a field in nested fragments', `{ ${'... { __typename '.repeat(400)} ${'}'.repeat(400)} }`],
    ['a field under repeated fields', `{ ${`sessions { nodes { ${'id '.repeat(60)} } } `.repeat(60)} }`],
    ['a field in an operation that is not run', `query A { ${'__typename '.repeat(4000)} } query B { __typename }`],
  ])('is refused if it repeats %s without end', async (_, query) => {
    expect((await ask(alice, query)).errors).toEqual(only('graphqlComparisons'));
  });

  it('may repeat a field in each of a hundred fragments, but not give one name to two fields', async () => {
    const fragments = times(100, (n) => `fragment F${n} on Run { id status input { id role } }`);

    expect(
      (await ask(alice, `{ run(id: "${run.id}") { ${times(100, (n) => `...F${n}`)} } } ${fragments}`)).errors,
    ).toBeUndefined();
    expect((await ask(alice, inSession('a: id a: title'))).errors[0].message).toMatch(/conflict/);
  });

  it('is told where its fault is, unless it is very long', async () => {
    expect((await ask(alice, '{\n nothing }')).errors[0].locations).toEqual([{ line: 2, column: 2 }]);
    expect((await ask(alice, `{${'\n'.repeat(500_000)} nothing }`)).errors[0].locations).toBeUndefined();
  });

  it('is bad input if it is nested deeper than the parser can go', async () => {
    expect((await ask(alice, `{ run(id: ${'['.repeat(4990)}`)).errors[0].extensions.code).toBe('BAD_USER_INPUT');
  });
});

it('names the first fault in a large variable, and does not quote it', async () => {
  const input = Object.fromEntries(Array.from({ length: 50_000 }, (_, at) => [`k${at}`, 0]));
  const query = 'mutation ($input: StartRunInput!) { startRun(input: $input) { id } }';

  const { body } = await post('/graphql', { query, variables: { input: { text: 'Hi', ...input } } }).expect(400);

  expect(body.errors).toMatchObject([
    { message: expect.stringMatching(/^[^{]*"k0" is not defined/), extensions: { code: 'BAD_USER_INPUT' } },
  ]);
});
