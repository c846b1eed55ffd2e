import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { portableName } from '../src/platform/json-schema/index.js';
import { fitting } from './support/card-schemas.js';
import { createDatabase, useTercet } from './support/index.js';
import { openSocket } from './support/socket.js';
import { Thread } from './support/thread.js';
import { perform } from './support/tool-calls.js';

const config = `
  import { card } from 'tercet';
  import { z } from 'zod';

  const echo = (name, input) => ({ name, input, description: 'Echoes.', effect: 'external', execute: (got) => got });
  const HUGE = 'x'.repeat(5_000_000);
  const link = { key: 'open', label: 'Open', url: 'https://example.com' };
  const cardWith = (fields) => card({ type: 'mine.v1', data: { n: 1 }, text: 'Mine.', ...fields });
  const CARDS = {
    url: cardWith({ actions: [{ key: 'save', label: 'Save', url: 'data:,' + HUGE }, link] }),
    links: cardWith({ actions: Array(100_000).fill(link) }),
    type: cardWith({ type: HUGE }),
    buttons: cardWith({ actions: ['grow', 'nothing'].map((key) => ({ key, label: key })) }),
  };

  export default {
    calendar: false,
    tools: [
      echo('assign', {
        type: 'object',
        properties: {
          id: { type: ['integer', 'string'] },
          count: { type: 'integer', default: 1 },
          price: { type: 'number', multipleOf: 0.01 },
          owner: { nullable: true, type: 'string' },
          $filter: { type: 'string' },
          note: { type: 'string', default: null },
        },
      }),
      echo('remind', z.union([z.object({ at: z.coerce.date() }), z.object({ minutes: z.int() })])),
      // Never called. A provider would refuse every request for each of these fields.
      echo('unused', {
        properties: { list: { type: 'array' }, any: true, pair: { type: 'array', items: [{ const: 1 }, { $ref: '#' }] } },
        oneOf: [{ required: ['list'] }, { required: ['pair'] }],
      }),
      {
        ...echo('show', {}),
        approval: ({ ask }) => Boolean(ask),
        preview: ({ which }) => CARDS[which],
        execute: ({ which }) => CARDS[which],
        actions: { grow: () => CARDS.url, nothing() {} },
      },
    ],
  };`;

const ID = '1234567890123456789';
const tercet = useTercet({ config });

/** JSON text in which the id stands as a number. */
const withBareId = (value) => JSON.stringify(value).replaceAll(`"${ID}"`, ID);

describe("a model's arguments", () => {
  it('are stored, shown and run in one canonical form', async () => {
    const sent = withBareId({ id: ID, price: 19.99, owner: null, note: null });
    const { args, preview, card } = await perform(tercet, tercet.user(), 'assign', sent);

    expect([args, preview.data, card.data]).toEqual(Array(3).fill({ id: ID, price: 19.99, owner: null, count: 1 }));
  });

  it('go back to it, and to nobody for approval, rather than be rounded', async () => {
    const { card, run } = await perform(tercet, tercet.user(), 'assign', withBareId({ count: ID }));

    expect(run.approvals).toEqual([]);
    expect(card.data).toEqual({ code: 'INVALID_ARGUMENTS', error: expect.stringContaining(`count: ${ID} has more`) });
  });

  it('reach a zod union with a date in it', async () => {
    const { card } = await perform(tercet, tercet.user(), 'remind', { at: '2027-01-15T15:00+09:00', minutes: null });

    expect(card.data).toEqual({ at: '2027-01-15T06:00:00.000Z' });
  });
});

describe.each(['responses', 'anthropic'])('by the API %s', (api) => {
  it('no schema is refused, and a call keeps its digits and its names', async () => {
    const server = await tercet.startServer({
      env: { TERCET_MODEL_API: api },
      databaseUrl: (await createDatabase()).url,
    });
    const name = api === 'anthropic' ? portableName('$filter') : '$filter';

    const { card } = await perform(tercet, server.user(), 'assign', withBareId({ id: ID, [name]: 'open' }));

    expect(card.data).toEqual({ id: ID, $filter: 'open', count: 1 });
  });
});

describe('an edit at an approval', () => {
  const editedArgs = { id: ID, owner: null, note: null };
  const RESUME = 'mutation ($input: ResumeRunInput!) { resumeRun(input: $input) { id } }';
  const inputOf = (run) => ({
    runId: run.id,
    decisions: [{ approvalId: run.approvals[0].id, approve: true, editedArgs }],
  });
  const post = (user, path, body) => user.post(path).type('json').send(withBareId(body));

  it.each([
    ['GraphQL variables', (user, run) => post(user, '/graphql', { query: RESUME, variables: { input: inputOf(run) } })],
    [
      'a GraphQL literal',
      (user, run) =>
        user.gql(`mutation { resumeRun(input: ${withBareId(inputOf(run)).replace(/"(\w+)":/g, '$1:')}) { id } }`),
    ],
    [
      'a socket',
      async (user, run) => {
        const payload = { query: RESUME, variables: { input: inputOf(run) } };
        (await openSocket(tercet.server, user.token)).sendText(withBareId({ id: '1', type: 'subscribe', payload }));
      },
    ],
    ['REST', (user, run) => post(user, `/v1/agent/runs/${run.id}/resume`, { decisions: inputOf(run).decisions })],
    [
      'AG-UI',
      (user, run, threadId) =>
        post(user, '/v1/agent/ag-ui', {
          threadId,
          runId: randomUUID(),
          resume: [{ interruptId: run.approvals[0].id, status: 'resolved', payload: { approved: true, editedArgs } }],
        }),
    ],
  ])('takes the same path through %s', async (_, send) => {
    const user = tercet.user();
    const thread = new Thread(tercet.server, user);
    tercet.model.when(thread.id, { calls: [{ name: 'assign', args: { id: 1 } }] });
    await thread.say(thread.id);
    const run = await user.run(thread.run);

    await send(user, run, thread.id);

    const [{ args, card }] = (await user.waitForEnd(run)).toolCalls;
    expect([args, card.data]).toEqual(Array(2).fill({ id: ID, owner: null, count: 1 }));
    await user.approve(run, editedArgs);
  });
});

describe("a client's tool", () => {
  const properties = { id: { type: 'string' }, zoom: { type: 'integer' }, layers: { type: 'array' } };
  const clientTools = [{ name: 'open_map', description: 'Opens.', parameters: { properties } }];

  it('gets repaired arguments, and its result keeps its digits', async () => {
    const user = tercet.user();
    const text = `Map ${randomUUID()}`;
    tercet.model.when(text, { calls: [{ name: 'open_map', args: withBareId({ id: ID, zoom: '3', layers: null }) }] });
    const run = await user.waitForStatus(await user.send(text, { clientTools }), 'AWAITING_CLIENT_TOOL');
    const [call] = run.toolCalls;

    const answer = `{ toolCallId: "${call.id}", result: { pin: ${ID} } }`;
    await user.gql(`mutation { answerClientTools(input: { runId: "${run.id}", answers: [${answer}] }) { id } }`);

    expect(call.args).toEqual({ id: ID, zoom: 3 });
    expect((await user.waitForEnd(run)).toolCalls[0].card.data).toEqual({ pin: ID });
  });

  it('is not sent arguments that do not fit', async () => {
    const { card } = await perform(tercet, tercet.user(), 'open_map', { zoom: 'near' }, { clientTools });

    expect(card.data).toEqual({ code: 'INVALID_ARGUMENTS', error: 'zoom: must be integer' });
  });
});

describe('a card that is large outside its data', () => {
  const sizeOf = (value) => JSON.stringify(value).length;

  it.each(['url', 'links', 'type'])('by its %s is moved to storage', async (which) => {
    const { status, card } = await perform(tercet, tercet.user(), 'show', { which });

    expect([status, fitting(card).data.state]).toEqual(['SUCCEEDED', 'STORED']);
    expect(card.data.beginning).toContain('{"n":1}');
    expect(sizeOf(card)).toBeLessThan(16 * 1024);
  });

  it('is refused as a preview', async () => {
    const { status, card } = await perform(tercet, tercet.user(), 'show', { which: 'url', ask: true });

    expect([status, card.text]).toEqual(['FAILED', expect.stringContaining('The preview has')]);
  });

  it("is not kept as a button's result, and a button that returns nothing only goes away", async () => {
    const user = tercet.user();
    const call = await perform(tercet, user, 'show', { which: 'buttons' });

    expect(await user.press(call, 'nothing')).toMatchObject({ text: 'Mine.', actions: [{ key: 'grow' }] });
    expect((await user.press(call, 'grow')).text).toContain('too large to keep');
  });
});
