import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { until, useTercet } from './support/index.js';
import { OddServer, said } from './support/mcp/odd-server.js';
import { perform, propose } from './support/tool-calls.js';

const ID = '1234567890123456789';
const QUESTION = { message: 'Which account?', requestedSchema: { type: 'object', properties: {} } };
const never = () => new Promise(() => {});

async function image(background: string) {
  const png = await sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .png()
    .toBuffer();
  return { type: 'image', mimeType: 'image/png', data: png.toString('base64') };
}

const progressFor =
  (rounds: number) =>
  ({ stream, params, request }) =>
    stream(async (send) => {
      for (let progress = 1; progress <= rounds && !request.signal.aborted; progress++) {
        send({ method: 'notifications/progress', params: { progressToken: params._meta.progressToken, progress } });
        await sleep(100);
      }
      send({ result: said('Done.') });
    });

const tools = {
  plain: () => said('Done.'),
  both: () => ({ ...said('Two were skipped.'), structuredContent: { sent: 3 } }),
  twice: () => ({ ...said('{ "sent": 3 }'), structuredContent: { sent: 3 } }),
  structured_error: () => ({ content: [], structuredContent: { reason: 'quota' }, isError: true }),
  big_id: () => `{"content":[],"structuredContent":{"id":${ID}}}`,
  odd_block: () => ({ content: [{ type: 'video' }, { type: 'text', text: 'Saved.' }] }),
  chart: async () => ({ content: [{ type: 'text', text: 'x'.repeat(20_000) }, await image('red')] }),
  bad_image: () => ({ content: [{ type: 'image', mimeType: 'image/png', data: btoa('not an image') }] }),
  slow: progressFor(25),
  endless: progressFor(Infinity),
  status: ({ args }) => {
    const headers = { 'www-authenticate': 'Bearer error="insufficient_scope", scope="more"' };
    return new Response('No.', { status: args.status, headers });
  },
  ended_stream: ({ stream }) => stream(() => undefined),
  resumable_stream: () =>
    new Response('id: 1\nretry: 10\ndata:\n\n', { headers: { 'content-type': 'text/event-stream' } }),
  cut_connection: () => Promise.reject(new Error('Cut.')),
  header_mismatch: ({ stream }) => stream((send) => send({ error: { code: -32_020, message: 'Header mismatch.' } })),
};
const old = new OddServer('2025-11-25', {
  ...tools,
  ask: ({ stream, args }) =>
    stream(async (send) => {
      send({ id: 'question', method: 'elicitation/create', params: QUESTION });
      const { action } = await until(() => old.answers.pop());
      send({ result: { ...said(`You chose to ${action}.`), isError: args.fails } });
    }),
});
const modern = new OddServer('2026-07-28', {
  ...tools,
  ask: () => ({
    resultType: 'input_required',
    inputRequests: { a: { method: 'elicitation/create', params: QUESTION } },
  }),
  come_back: () => ({ resultType: 'input_required', requestState: 'half done' }),
});
const personal = new OddServer('2025-11-25', {
  whoami: ({ request }) => said(request.headers.get('x-user')),
  quote: ({ request }) => new Response(`Bad key ${request.headers.get('authorization')}`, { status: 500 }),
});
const servers = { old, modern };

const tercet = useTercet(async () => {
  await Promise.all([old, modern, personal].map((server) => server.start()));
  for (const server of [old, modern]) {
    server.moreItems = [{ name: 'bare', inputSchema: {} }, { name: 'text', inputSchema: { type: 'string' } }, null];
  }
  const policies = { slow: { timeoutMs: 1500 }, endless: { timeoutMs: 400 }, plain: { repeatable: true } };
  return {
    config: `export default {
      calendar: false,
      limits: { mcpConnections: 2 },
      identify: (claims) => ({ userId: claims.sub, tenantId: claims.tenant, attributes: { key: claims.key } }),
      mcpServers: {
        old: ${JSON.stringify({ url: old.url, tools: policies })},
        modern: ${JSON.stringify({ url: modern.url, tools: policies })},
        personal: {
          url: '${personal.url}',
          async headers({ userId, tenantId, attributes }) {
            if (!attributes.key) throw new (await import('tercet')).ToolError('No key.');
            return { 'x-user': tenantId + '/' + userId, authorization: 'Bearer ' + attributes.key };
          },
        },
      },
    }`,
  };
});

const call = (name, args = {}, user = tercet.user()) => perform(tercet, user, name, args);
const requestsOf = (run) => tercet.model.requestsFor(run.input.text);
const seenByModel = (run) => requestsOf(run).at(-1).results[0].result;
const offeredIn = (run) => requestsOf(run).find(({ stage }) => stage === 'execution').functions;

describe.each(['old', 'modern'])('a server that speaks only the %s revision', (name) => {
  const server = servers[name];

  it('has its good tools offered beside its bad ones, which are named', async () => {
    const { run, status } = await call(`${name}__bare`);

    expect(status).toBe('SUCCEEDED');
    expect(offeredIn(run)).not.toContain(`${name}__text`);
    expect(tercet.server.logs.map(({ msg }) => msg).join()).toContain(`"${name}": its tool "text" is left out`);
  });

  it.each([
    ['both', { result: { sent: 3 }, text: 'Two were skipped.' }],
    ['twice', { result: { sent: 3 } }],
    ['structured_error', { code: 'FAILED', error: '{"reason":"quota"}' }],
    ['big_id', { result: { id: ID } }],
    ['odd_block', { result: '[unreadable content left out]\nSaved.' }],
    ['bad_image', { result: '[image 1]', imagesCouldNotBeKept: true }],
  ])('gives the model all of the result of %s', async (tool, result) => {
    expect(seenByModel((await call(`${name}__${tool}`)).run)).toEqual(result);
  });

  it.each([
    ['status', { status: 401 }, 'FAILED'],
    ['status', { status: 403 }, 'FAILED'],
    ['status', { status: 404 }, 'OUTCOME_UNKNOWN'],
    ['status', { status: 503 }, 'OUTCOME_UNKNOWN'],
    ['ended_stream', {}, 'OUTCOME_UNKNOWN'],
    ['resumable_stream', {}, 'OUTCOME_UNKNOWN'],
    ['cut_connection', {}, 'OUTCOME_UNKNOWN'],
    ['header_mismatch', {}, 'FAILED'],
  ])('is never sent a call again after %s %j', async (tool, args, status) => {
    server.calls.length = 0;

    expect((await call(`${name}__${tool}`, args)).status).toBe(status);
    expect((await call(`${name}__plain`)).status).toBe('SUCCEEDED');
    expect(server.calls).toEqual([tool, 'plain']);
  });

  it('keeps a call alive with progress, but not for ever', async () => {
    const [slow, endless] = await Promise.all([call(`${name}__slow`), call(`${name}__endless`)]);

    expect([slow.status, endless.status]).toEqual(['SUCCEEDED', 'OUTCOME_UNKNOWN']);
  });

  it('has an elicitation declined', async () => {
    const { status, card } = await call(`${name}__ask`, { fails: true });

    expect([status, card.type, server.timesCalled('ask')]).toEqual(['FAILED', 'error_card.v1', 1]);
    expect(card.text).toContain('asked for more input ("Which account?")');
  });
});

it('leaves the outcome unknown if a server may have gone ahead without its answer', async () => {
  expect(await call('old__ask')).toMatchObject({
    status: 'OUTCOME_UNKNOWN',
    card: { text: expect.stringContaining('You chose to decline.') },
  });
  expect([(await call('modern__come_back')).status, modern.timesCalled('come_back')]).toEqual(['OUTCOME_UNKNOWN', 1]);
});

it('shows an image to the user and to the model, beside a large result, until its session is deleted', async () => {
  const alice = tercet.user();
  const { run } = await call('modern__chart', {}, alice);

  const { card } = (await alice.get(`/v1/agent/runs/${run.id}`)).body.toolCalls[0];
  const shown = Buffer.from(await (await fetch(card.images[0].url)).arrayBuffer());
  expect([card.data.state, (await sharp(shown).stats()).dominant]).toMatchObject(['STORED', { r: 248, g: 8 }]);
  const sent = [`data:image/jpeg;base64,${shown.toString('base64')}`];
  expect(requestsOf(run).at(-1)).toMatchObject({ stage: 'organization', images: sent });
  const next = await perform(tercet, alice, 'modern__plain', {}, { sessionId: run.sessionId });
  expect(requestsOf(next.run).find(({ stage }) => stage === 'execution').images).toEqual(sent);

  await alice.deleteSession(run.sessionId);
  expect((await fetch(card.images[0].url)).status).toBe(404);
});

it.each([
  ['plain', 2],
  ['both', 1],
])('runs the same call of %s %i times, by its repeatable setting', async (tool, times) => {
  const [alice, twin] = [tercet.user(), { name: `old__${tool}`, args: {} }];
  tercet.model.when(`Twice ${tool}`, { calls: [twin, twin] });
  old.calls.length = 0;

  await alice.waitForEnd(await alice.approve(await alice.sendUntilPaused(`Twice ${tool}`)));

  expect(old.calls).toHaveLength(times);
});

it('opens a new session before a call if the server has lost the old one', async () => {
  old.sessions.clear();
  old.calls.length = 0;

  expect([(await call('old__plain')).status, old.calls]).toEqual(['SUCCEEDED', ['plain']]);
});

it('keeps its session with a server that never answers ping', async () => {
  old.intercept = (method) => (method === 'ping' ? never() : undefined);
  const sessions = [...old.sessions];

  const calls = [...(await Promise.all([call('old__plain'), call('old__plain')])), await call('old__plain')];

  expect(calls.map(({ status }) => status)).toEqual(['SUCCEEDED', 'SUCCEEDED', 'SUCCEEDED']);
  expect([...old.sessions]).toEqual(sessions);
  old.intercept = () => undefined;
});

describe('headers as a function of the caller', () => {
  const userOf = (tenant, userId, key = `key-of-${tenant}-${userId}`) =>
    tercet.user({ userId, claims: { tenant, key } });

  it('give each user a session of their own, of which only so many stay open', async () => {
    const users = [userOf('acme', 'pat'), userOf('globex', 'pat'), userOf('acme', 'kim')];

    const calls = await Promise.all(users.map((user) => call('personal__whoami', {}, user)));

    expect(calls.map(({ card }) => card.data.result)).toEqual(['acme/pat', 'globex/pat', 'acme/kim']);
    await until(() => personal.sessions.size === 2);
  });

  it('give no tools to a user for whom the function throws', async () => {
    expect(offeredIn((await call('old__plain')).run)).not.toContain('personal__whoami');
  });

  it('stay out of the log when the server quotes them', async () => {
    await call('personal__quote', {}, userOf('acme', 'lee'));

    await until(() => tercet.server.output.includes('Bad key Bearer [hidden]'));
    expect(tercet.server.output).not.toContain('key-of-');
  });

  it('do not hold up a run while the server is silent', async () => {
    personal.intercept = never;

    expect((await tercet.user({ claims: { key: 'key-of-sam' } }).sendUntilEnd('Hello')).status).toBe('COMPLETED');
    personal.intercept = () => undefined;
  });

  it.each([
    ['old__plain', old],
    ['personal__whoami', personal],
  ])('and shared ones let an approved %s wait for its server in a new process', async (name, server) => {
    const alice = userOf('acme', 'alice');
    const paused = await propose(tercet, alice, name, {});
    Object.assign(server, { up: false, calls: [] });
    await tercet.server.restart();
    const failures = () => tercet.server.output.split(`\\"${name.split('__')[0]}\\" is not available`).length;

    await alice.approve(paused);
    const before = failures();
    await until(() => failures() > before);
    server.up = true;

    expect([(await alice.waitForEnd(paused)).toolCalls[0].status, server.calls.length]).toEqual(['SUCCEEDED', 1]);
  });
});
