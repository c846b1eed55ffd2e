import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { createEvent, useTercet } from './support/index.js';
import { openSocket } from './support/socket.js';
import { said, Thread } from './support/thread.js';

const RUNS = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
  endOnFailure: true,
};

// A request that made the server hold much would end it.
const tercet = useTercet({
  env: { NODE_OPTIONS: '--max-old-space-size=256' },
  config: 'export default { limits: { uploadsPerMinute: 100_000 } }',
});
let alice, run, threadId;

beforeAll(async () => {
  tercet.model.when('Book', { calls: [createEvent()], answer: 'Booked.' });
  alice = tercet.user({ admin: true });
  const thread = new Thread(tercet.server, alice);
  await thread.say('Book');
  [run, threadId] = [await alice.run(thread.run), thread.id];
});

afterEach(() => {
  expect(tercet.server.logs.filter(({ level }) => level === 'error')).toEqual([]);
  expect(tercet.server.process.running).toBe(true);
});

/** As JSON text, since much of it is what `JSON.stringify` would not write. */
const oddJson = fc.oneof(
  fc.json({ maxDepth: 2 }),
  fc.constantFrom(
    'null',
    '""',
    '[]',
    '{}',
    '-1',
    '2147483648',
    '1e999',
    '"\\u0000"',
    '"\\ud800"',
    '"constructor"',
    '{"__proto__":{"a":1}}',
    '{"toString":1}',
    '"0000-01-01T00:00:00Z"',
    '"9999-12-31T23:59:59Z"',
  ),
  fc
    .tuple(
      fc.constantFrom(99, 1001, 60_000, 250_000),
      fc.constantFrom(
        (count) => `[${'{},'.repeat(count)}0]`,
        (count) => `[${'"a",'.repeat(count)}"a"]`,
        (count) => '['.repeat(count) + ']'.repeat(count),
        (count) => `{${Array.from({ length: count }, (_, at) => `"${at.toString(36)}":0`).join()}}`,
        (count) => `"${'\\"'.repeat(count)}"`,
        (count) => `1.${'0'.repeat(count)}1`,
      ),
    )
    .map(([count, make]) => make(count)),
);

/** A good body with one of its values, at any depth, replaced. */
function spoil(body: object, place: number, json: string): string {
  let count = 0;
  JSON.stringify(body, (_, value) => (count++, value));
  let at = 0;
  return JSON.stringify(body, (_, value) => (at++ === place % count ? '<odd>' : value)).replace('"<odd>"', () => json);
}

function goodRequests(): [path: string, body: object][] {
  const tools = [{ name: 'locate', description: 'Locates.', parameters: { type: 'object' } }];
  const start = {
    text: 'Hi',
    agent: 'default',
    attachmentIds: [],
    timeZone: 'UTC',
    locale: 'en',
    context: { a: 1 },
    requestId: randomUUID(),
    whenBusy: 'QUEUE',
    clientTools: tools,
  };
  const decisions = [{ approvalId: run.approvals[0].id, approve: true, editedArgs: { title: 1 }, reason: 'Why' }];
  const answers = [{ toolCallId: run.toolCalls[0].id, result: 1, error: null }];
  const image = { type: 'image', source: { type: 'data', value: 'AAAA' } };
  const message = said([{ type: 'text', text: 'Hi' }, image]);
  const resume = [
    { interruptId: run.approvals[0].id, status: 'resolved', payload: { approved: true, editedArgs: {} } },
  ];
  const at = '2027-01-01T00:00:00Z';
  const filter = { statuses: ['FAILED'], userId: 'a', agent: 'a', tenantId: 'a', from: at, to: at };
  const graphql = (query, variables): [string, object] => [
    '/graphql',
    { query, variables, operationName: null, extensions: {} },
  ];
  return [
    ['/v1/agent/runs', start],
    [`/v1/agent/runs/${run.id}/resume`, { decisions }],
    [`/v1/agent/runs/${run.id}/answers`, { answers }],
    [
      '/v1/agent/ag-ui',
      {
        threadId: randomUUID(),
        runId: 'r',
        messages: [message],
        tools,
        context: [{ description: 'a', value: 1 }],
        forwardedProps: { locale: 'en' },
      },
    ],
    ['/v1/agent/ag-ui', { threadId, runId: 'r', messages: [{ role: 'tool', toolCallId: 'a', content: '{}' }], resume }],
    ['/v1/copilotkit/agent/default/connect', { threadId, runId: 'r' }],
    graphql('mutation ($input: StartRunInput!) { startRun(input: $input) { id } }', { input: start }),
    graphql('mutation ($input: ResumeRunInput!) { resumeRun(input: $input) { id } }', {
      input: { runId: run.id, decisions },
    }),
    graphql('mutation ($id: ID!, $key: String!) { performCardAction(toolCallId: $id, key: $key) { __typename } }', {
      id: run.toolCalls[0].id,
      key: 'a',
    }),
    graphql(
      'query ($filter: RunFilter, $after: String) { adminRuns(filter: $filter, after: $after) { nodes { id } } }',
      { filter, after: null },
    ),
    graphql(
      'query ($id: ID!, $last: Int!, $before: String) { session(id: $id) { messages(last: $last, before: $before) { nodes { id } } } }',
      { id: run.sessionId, last: 1, before: null },
    ),
    graphql('query ($from: DateTime!, $to: DateTime!) { calendarEvents(from: $from, to: $to) { id } }', {
      from: at,
      to: at,
    }),
  ];
}

async function faultOf(path: string, body: string | Buffer, type = 'application/json') {
  const headers = { authorization: `Bearer ${alice.token}`, 'content-type': type };
  const response = await fetch(tercet.server.url + path, { method: 'POST', headers, body });
  const text = await response.text();
  // Room for graphql-js's fifty errors, each shortened, but not for a large value sent back.
  const isFault = response.status >= 500 || text.includes('"INTERNAL"') || (!response.ok && text.length > 50_000);
  return isFault ? `${path}: ${response.status} ${text.slice(0, 500)}` : undefined;
}

it('takes the bodies that are spoilt below, as long as they are not', async () => {
  const requests = goodRequests();
  // The others name a decision, an answer, a button or a period that may be refused.
  for (const [path, body] of [0, 3, 5, 6, 9, 10].map((at) => requests[at])) {
    const { ok, text } = await alice.post(path).send(body);
    expect({ path, ok, text }).toEqual({ path, ok: true, text: expect.not.stringMatching(/"errors"|RUN_ERROR/) });
  }
});

it('answers or refuses a body with any value in any place', async () => {
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat()), fc.noBias(fc.nat()), oddJson, async (route, place, json) => {
      const requests = goodRequests();
      const [path, body] = requests[route % requests.length];
      expect(await faultOf(path, spoil(body, place, json))).toBeUndefined();
    }),
    RUNS,
  );
}, 600_000);

it('answers or refuses a body or a form that is cut or garbled', async () => {
  const form =
    '--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\nContent-Type: image/gif\r\n\r\nGIF89a\r\n--x--\r\n';
  await fc.assert(
    fc.asyncProperty(
      fc.noBias(fc.nat()),
      fc.noBias(fc.nat()),
      fc.nat(40),
      fc.uint8Array(),
      async (route, place, dropped, bytes) => {
        const garble = (text) =>
          Buffer.concat([
            Buffer.from(text.slice(0, place % text.length)),
            bytes,
            Buffer.from(text.slice((place % text.length) + dropped)),
          ]);
        const requests = goodRequests();
        const [path, body] = requests[(route >> 1) % requests.length];
        const fault =
          route % 2
            ? faultOf(path, garble(JSON.stringify(body)))
            : faultOf('/v1/agent/attachments', garble(form), 'multipart/form-data; boundary=x');
        expect(await fault).toBeUndefined();
      },
    ),
    RUNS,
  );
}, 600_000);

it('answers or refuses any GraphQL document, over HTTP and on a socket', async () => {
  const { set } = fc.letrec<{ set: string; selection: string }>((tie) => ({
    set: fc
      .array(fc.tuple(tie('selection'), fc.constantFrom(1, 1, 1, 2, 30)), { minLength: 1, maxLength: 3 })
      .map((parts) => `{ ${parts.map(([text, count]) => `${text} `.repeat(text.length > 2000 ? 1 : count)).join('')}}`),
    selection: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('__typename', '__typename', 'id', 'a: id', 'a: __typename', '...F', 'id @skip(if: $no)'),
      fc
        .tuple(
          fc.constantFrom(
            '...',
            '... on Query',
            'sessions',
            'a: sessions(first: 200)',
            'nodes',
            'messages',
            'run',
            '__schema',
            'types',
          ),
          tie('set'),
        )
        .map((parts) => parts.join(' ')),
    ),
  }));
  const socket = await openSocket(tercet.server, alice.token);
  await fc.assert(
    fc.asyncProperty(set, set, async (operation, fragment) => {
      const query = operation.includes('...F') ? `${operation} fragment F on Query ${fragment}` : operation;
      expect(await faultOf('/graphql', JSON.stringify({ query }))).toBeUndefined();
      expect(JSON.stringify(await socket.ask(query))).not.toContain('"INTERNAL"');
    }),
    { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 3) },
  );
}, 600_000);
