import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { getIntrospectionQuery } from 'graphql';
import supertest from 'supertest';
import { fields, until, useTercet } from './support/index.js';
import { openSocket } from './support/socket.js';

const tercet = useTercet({
  config: 'export default { limits: { jsonBodyBytes: 100_000, agUiBodyBytes: 200_000, socketSubscriptions: 3 } }',
});

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(' ');
const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
const ID = randomUUID();
const START = 'mutation ($input: StartRunInput!) { startRun(input: $input) { id } }';
const PAGES = 'nodes { messages(last: $size) { nodes { id text role } } }';

const transports = {
  HTTP: async (query, variables) => (await tercet.user().post('/graphql').send({ query, variables })).body,
  'a socket': async (query, variables) => {
    const { type, payload } = await (await openSocket(tercet.server, tercet.user().token)).ask(query, variables);
    return type === 'error' ? { errors: payload } : payload;
  },
};

describe.each(Object.entries(transports))('GraphQL over %s', (_, ask) => {
  it.each([
    ['bad syntax', '{ sessions {', {}, /Syntax Error/],
    ['an unknown field', '{ sesions { id } }', {}, /Did you mean "sessions"/],
    ['a fragment that spreads itself', '{ ...A } fragment A on Query { ...A }', {}, /within itself/],
    ['a missing variable', START, {}, /\$input/],
    ['a long value of the wrong type', START, { input: { text: ['x'.repeat(50_000)] } }, /^.{0,700}$/],
    ['JSON nested too deeply', START, { input: { text: 'Hi', context: nested(500) } }, /100 levels/],
    ['a null page size', 'query ($n: Int = 1) { sessions(first: $n) { nodes { id } } }', { n: null }, /"first"/],
    ['a date with no offset', '{ calendarEvents(from: "2027-01-01T10:00", to: "2027") { id } }', {}, /offset/],
    ['two operations and no name', 'query A { __typename } query B { __typename }', {}, /operation/],
    ['a document without end', `{ ${times(6000, (n) => `a${n}`)} }`, {}, /5000 tokens/],
  ])('refuses %s as bad input, and names the cause', async (_, query, variables, cause) => {
    const { errors } = await ask(query, variables);

    expect(errors[0].extensions).toEqual({ code: 'BAD_USER_INPUT' });
    expect(errors[0].message).toMatch(cause);
  });

  it.each([
    ['nested fields', `{ run(id: "${ID}") { ${'input { run { '.repeat(6)} id ${'} } '.repeat(6)} } }`, {}, 'Depth'],
    [
      'nested fragments',
      `{ run(id: "${ID}") { ...F0 } } ${times(6, (n) => `fragment F${n} on Run { input { run { ...F${n + 1} } } }`)}
       fragment F6 on Run { id }`,
      {},
      'Depth',
    ],
    ['pages sized by a variable', `query ($size: Int!) { sessions(first: $size) { ${PAGES} } }`, { size: 200 }, 'Cost'],
    [
      "pages sized by a variable's default",
      `query ($size: Int! = 200) { sessions(first: $size) { ${PAGES} } }`,
      {},
      'Cost',
    ],
    [
      'a negative page beside large ones',
      `query ($size: Int!) { a: sessions(first: $size) { ${PAGES} } b: sessions(first: -200) { ${PAGES} } }`,
      { size: 200 },
      'Cost',
    ],
    ['aliased mutations', `mutation { ${times(150, (n) => `a${n}: deleteSession(id: "${ID}")`)} }`, {}, 'Cost'],
    [
      'aliased lists that have no pages',
      `query ($at: DateTime!) { ${times(30, (n) => `a${n}: calendarEvents(from: $at, to: $at) { id }`)} }`,
      { at: '2027-01-01T00:00:00Z' },
      'Cost',
    ],
    [
      'fragments that multiply',
      `{ run(id: "${ID}") { ...F0 } } fragment F4 on Run { id }
       ${times(4, (n) => `fragment F${n} on Run { ${times(20, (m) => `a${m}: input { run { ...F${n + 1} } }`)} }`)}`,
      {},
      'Cost',
    ],
    [
      'aliased introspection',
      `{ ${times(100, (n) => `a${n}: __schema { ...S }`)} }
       fragment S on __Schema { ${times(20, (n) => `a${n}: types { name }`)} }`,
      {},
      'Cost',
    ],
  ])('refuses too much in %s, and names the limit', async (_, query, variables, limit) => {
    expect((await ask(query, variables)).errors).toEqual([
      { message: expect.stringContaining(`limits.graphql${limit}`), extensions: { code: 'TOO_LARGE' } },
    ]);
  });

  it.each([
    ['introspection', getIntrospectionQuery({ specifiedByUrl: true, inputValueDeprecation: true })],
    [
      'a full page of messages with their calls and runs',
      `{ session(id: "${ID}") { messages(last: 200) { nodes { ${fields.MESSAGE} run { id status } } } } }`,
    ],
    ['fifty sessions with all of their runs', `{ sessions(first: 50) { nodes { activeRun { ${fields.RUN} } } } }`],
  ])('answers %s', async (_, query) => {
    expect(await ask(query)).toEqual({ data: expect.anything() });
  });

  it('logs a fault of its own, and tells the client nothing of it', async () => {
    await tercet.sql('ALTER TABLE tercet.session RENAME TO misplaced');
    const { errors } = await ask('{ sessions { nodes { id } } }').finally(() =>
      tercet.sql('ALTER TABLE tercet.misplaced RENAME TO session'),
    );

    expect(errors[0].extensions).toEqual({ code: 'INTERNAL' });
    expect(JSON.stringify(errors)).not.toMatch(/relation|tercet\.|\.js/);
    await until(() => tercet.server.logs.some(({ msg }) => /relation .* does not exist/.test(msg)));
  });
});

describe('a socket', () => {
  it('fails a subscription that is refused or is one too many, and goes on with the others', async () => {
    tercet.model.when('Hello', { answer: 'Hi.' });
    const alice = tercet.user();
    const { sessionId } = await alice.sendUntilEnd('Hello');
    const socket = await openSocket(tercet.server, alice.token);
    const follow = (id) =>
      socket.ask('subscription ($id: ID!) { sessionEvents(sessionId: $id, after: 0) { seq } }', { id });

    expect(await follow(ID)).toMatchObject({ type: 'error', payload: [{ extensions: { code: 'NOT_FOUND' } }] });
    const open = [await follow(sessionId), await follow(sessionId), await follow(sessionId)];
    expect(open.map(({ type }) => type)).toEqual(['next', 'next', 'next']);
    expect((await follow(sessionId)).payload).toMatchObject([
      { message: expect.stringContaining('limits.socketSubscriptions'), extensions: { code: 'RATE_LIMITED' } },
    ]);

    socket.send({ id: open[0].id, type: 'complete' });
    expect((await follow(sessionId)).type).toBe('next');
  });

  it('is closed by a message that is too large', async () => {
    const socket = await openSocket(tercet.server, tercet.user().token);
    socket.send({ type: 'ping', payload: { text: 'x'.repeat(100_000) } });

    expect((await socket.closed).code).toBe(1009);
  });
});

describe('a body', () => {
  const post = (path, body) => tercet.user().post(path).type('json').send(body);

  it('that is not JSON gets a problem document, which a GraphQL client can read too', async () => {
    const { body } = await post('/graphql', '{"query":').expect(400).expect('Content-Type', 'application/problem+json');

    expect(body).toMatchObject({ status: 400, code: 'BAD_USER_INPUT', detail: expect.stringContaining('JSON') });
    expect(body.errors).toEqual([{ message: body.detail, extensions: { code: 'BAD_USER_INPUT' } }]);
  });

  it('may begin with a byte order mark', async () => {
    expect((await post('/graphql', '\uFEFF{"query":"{__typename}"}')).body).toEqual({ data: { __typename: 'Query' } });
  });

  it('that is too large is refused by the limit of its route', async () => {
    const of = (length) => ({ text: 'x'.repeat(length) });

    expect((await post('/graphql', of(150_000)).expect(413)).body.detail).toContain('limits.jsonBodyBytes');
    expect((await post('/v1/agent/ag-ui', of(150_000))).status).not.toBe(413);
    expect((await post('/v1/agent/ag-ui', of(250_000)).expect(413)).body.detail).toContain('limits.agUiBodyBytes');
  });

  it("is not parsed on an AG-UI route when it is a stranger's", async () => {
    const { body } = await supertest(tercet.server.url).post('/v1/agent/ag-ui').type('json').send('{');

    expect(body.code).toBe('UNAUTHENTICATED');
  });
});
