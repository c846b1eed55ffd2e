import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { answered, APIS, ask, FUNCTION, IMAGE, user } from '../../test/support/chat.js';
import { ScriptedModel } from '../testing/scripted-model.js';

let server: ScriptedModel;
beforeEach(async () => {
  Logger.overrideLogger(false);
  server = await ScriptedModel.start({ apiKey: 'sk-right', models: ['scripted'], contextTokens: 5000 });
});
afterEach(() => server.stop());

const functions = [FUNCTION];
const find = (q) => ({ name: 'find', args: { q } });
const last = () => server.requests.at(-1);

describe.each(APIS)('%s', (api) => {
  const reply = (request = {}, settings = {}) => ask(server, request, { api, ...settings });

  it('streams text and calls, without the reasoning, and reports usage', async () => {
    const usage = { inputTokens: 90, cachedInputTokens: 60, outputTokens: 20, reasoningTokens: 15 };
    server.when('', () => ({ reasoning: 'Hm', text: ['One ', 'moment'], calls: [find(1), find(2)], usage }));

    expect(await reply({ functions })).toMatchObject({
      ...usage,
      deltas: ['One ', 'moment'],
      calls: [find(1), find(2)],
      truncated: false,
    });
    expect(last()).toMatchObject({ api, system: 'Be brief.', text: 'Hello', functions: ['find'] });
  });

  it('marks a reply that the length limit cut, and lets its last call not run', async () => {
    server.when('', () => ({ text: 'So', calls: [find(1), find(2)], truncated: true }));

    expect(await reply({ functions })).toMatchObject({
      truncated: true,
      calls: [find(1), { problem: expect.stringContaining('length limit') }],
    });
  });

  it('returns an empty reply as it is', async () => {
    server.when('', () => ({ reasoning: 'Hm' }));

    expect(await reply({}, { retries: 2 })).toMatchObject({ text: '', calls: [] });
    expect(server.requests).toHaveLength(1);
  });

  it('takes the arguments that follow a {}', async () => {
    server.when('', () => ({ calls: [{ name: 'find', args: '{}{"q":1}' }] }));

    expect((await reply({ functions })).calls).toEqual([find(1)]);
  });

  it.each([
    ['a cut after a whole call', { text: 'Half', calls: [find(1)], end: 'cut' }, ['Half', 'RESTART']],
    ['an overload', { error: { status: 529 } }, []],
    ['an error event', { chunks: [{ type: 'error', error: { type: 'overloaded_error' } }] }, []],
  ])('tries again after %s', async (_, first, before) => {
    server.when('', ({ attempt }) => (attempt === 1 ? first : 'Whole'));

    expect(await reply({ functions }, { retries: 1 })).toMatchObject({ calls: [], deltas: [...before, 'Whole'] });
  });

  it('names a wrong key, a wrong model and a request that is too long', async () => {
    const variable = api === 'anthropic' ? 'ANTHROPIC_API_KEY' : 'OPENAI_API_KEY';

    await expect(reply({}, { apiKey: 'sk-wrong' })).rejects.toThrow(new RegExp(`key was refused.*${variable}`));
    await expect(reply({}, { model: 'misspelt' })).rejects.toThrow(/"misspelt".*TERCET_MODEL\)/);
    await expect(reply({ messages: [user('a'.repeat(30_000))] })).rejects.toMatchObject({ code: 'CONTEXT_TOO_LARGE' });
  });

  it('names the address when nothing listens there', async () => {
    const gone = await ScriptedModel.start();
    const baseUrl = gone.url;
    await gone.stop();

    await expect(reply({}, { baseUrl })).rejects.toThrow(/could not be reached.*_BASE_URL/);
  });

  it.each([
    ['a message', [{ ...user('Look'), images: [IMAGE] }]],
    [
      'a result',
      [user('Look'), ...answered({ text: '', calls: [find(1)] }).map((said) => ({ ...said, images: [IMAGE] }))],
    ],
  ])('sends the image of %s as data, as a signed URL or as a note', async (_, messages) => {
    for (const images of [undefined, 'url', 'none']) await reply({ messages, functions }, { images });

    expect(server.requests.map(({ images }) => images)).toEqual([['data:image/png;base64,cG5n'], ['https://s/1'], []]);
    expect(JSON.stringify(last().sent)).toContain('cannot see');
  });

  it("puts the effort and the limit in the API's own fields", async () => {
    await reply({}, { reasoningEffort: 'low', maxTokens: 99 });

    expect(last().sent).toMatchObject(
      {
        chat: { reasoning_effort: 'low', max_tokens: 99 },
        responses: { reasoning: { effort: 'low' }, max_output_tokens: 99, store: false },
        anthropic: { output_config: { effort: 'low' }, max_tokens: 99 },
      }[api],
    );
  });

  it("sends nothing from the SDKs' own environment variables", async () => {
    const names = [
      ...['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID', 'CUSTOM_HEADERS'].map((name) => `OPENAI_${name}`),
      ...['API_KEY', 'AUTH_TOKEN', 'CUSTOM_HEADERS'].map((name) => `ANTHROPIC_${name}`),
    ];
    const open = await ScriptedModel.start();
    for (const name of names) process.env[name] = 'X-Secret: from-the-shell';
    try {
      await ask(open, {}, { api, apiKey: undefined });

      expect(JSON.stringify(open.requests[0].headers)).not.toMatch(/from-the-shell|authorization|api-key/);
    } finally {
      for (const name of names) delete process.env[name];
      await open.stop();
    }
  });
});

describe('signed reasoning', () => {
  const thoughtsSent = () => JSON.stringify(last().sent).match(/"type":"(thinking|reasoning)"/g)?.length ?? 0;

  /** A history of two steps, each with reasoning, text and two calls. */
  async function twoSteps(settings) {
    server.when('', () => ({ reasoning: 'Hm', text: 'Looking.', calls: [find(1), { name: 'note' }] }));
    const messages = [user('Find it')];
    for (const id of ['a', 'b']) messages.push(...answered(await ask(server, { messages, functions }, settings), id));
    return messages;
  }

  it.each(['responses', 'anthropic'])('goes back to %s', async (api) => {
    await ask(server, { messages: await twoSteps({ api }), functions }, { api });

    expect([thoughtsSent(), server.refusals]).toEqual([2, []]);
  });

  it.each([
    ['the system prompt', () => ({ system: 'Be long.' }), 0],
    ['the functions', () => ({ functions: [FUNCTION, { ...FUNCTION, name: 'more' }] }), 0],
    ['the first message', (messages) => ({ messages: messages.with(0, user('A summary')) }), 0],
    ['a result', (messages) => ({ messages: messages.with(2, { ...messages[2], text: '2' }) }), 1],
  ])('is left out of Messages from where %s changed', async (_, change, kept) => {
    const messages = await twoSteps({ api: 'anthropic' });
    await ask(server, { messages, functions, ...change(messages) }, { api: 'anthropic' });

    expect([thoughtsSent(), server.refusals]).toEqual([kept, []]);
  });

  it('is left out of Responses with the text that followed it', async () => {
    const messages = await twoSteps({ api: 'responses' });
    await ask(server, { messages: messages.with(1, { ...messages[1], text: '' }), functions }, { api: 'responses' });

    expect([thoughtsSent(), server.refusals]).toEqual([1, []]);
  });

  it('with a budget is off for the rest of a series of calls that lost its thinking', async () => {
    const settings = { api: 'anthropic', extraBody: { thinking: { type: 'enabled', budget_tokens: 1024 } } };
    const messages = await twoSteps(settings);
    await ask(server, { system: 'Be long.', messages, functions }, settings);

    expect(server.requests.map(({ sent }) => sent.thinking?.type)).toEqual(['enabled', 'enabled', undefined]);
  });

  it.each(['responses', 'anthropic'])(
    'that %s refuses is sent only once, and later reasoning still is',
    async (api) => {
      const stored = JSON.stringify(await twoSteps({ api }));
      const messages = JSON.parse(stored.replace(/"(signature|encrypted_content)":"/, '$&stale'));
      messages.push(...answered(await ask(server, { messages, functions }, { api }), 'c'));
      await ask(server, { messages, functions }, { api });

      expect([thoughtsSent(), server.refusals.length]).toEqual([1, 1]);
    },
  );
});

it('marks the system prompt and the last two user turns for the cache of Messages', async () => {
  const said = { role: 'assistant', text: 'So' };
  await ask(server, { messages: [user('a'), said, user('b'), said, user('c')] }, { api: 'anthropic' });
  const { system, messages } = last().sent;

  const blocks = [...system, ...messages.flatMap(({ content }) => content)];
  expect(blocks.filter((block) => block.cache_control).map(({ text }) => text)).toEqual(['Be brief.', 'b', 'c']);
});

it('sends each message of a response back with its phase', async () => {
  const message = (id, phase, text) => ({ type: 'message', id, phase, content: [{ type: 'output_text', text }] });
  const output = [message('msg_1', 'commentary', 'Let me see.'), message('msg_2', 'final_answer', 'Four.')];
  server.when('Sum', () => ({ chunks: [{ type: 'response.completed', response: { output } }] }));

  const reply = await ask(server, { messages: [user('Sum')] }, { api: 'responses' });
  await ask(server, { messages: [user('Sum'), ...answered(reply), user('Thanks')] }, { api: 'responses' });

  expect(last().sent.input[2].content).toBe('Four.');
  expect(reply.text).toBe('Let me see.\n\nFour.');
  expect(last().sent.input.map(({ phase }) => phase)).toEqual([undefined, 'commentary', 'final_answer', undefined]);
});

it.each([
  ['anthropic', { type: 'message_delta', delta: { stop_reason: 'refusal' } }, /content filter/],
  ['anthropic', { type: 'message_delta', delta: { stop_reason: 'schema_enforcement_failed' } }, /gave up/],
  [
    'responses',
    { type: 'response.incomplete', response: { incomplete_details: { reason: 'content_filter' } } },
    /content filter/,
  ],
  ['responses', { type: 'response.incomplete', response: { incomplete_details: { reason: 'steered' } } }, /gave up/],
  ['responses', { type: 'response.failed', response: { error: { code: 'server_error', message: 'Oops' } } }, /Oops/],
])('fails a reply of %s that ends with %j', async (api, event, message) => {
  server.when('', () => ({ chunks: [event] }));

  await expect(ask(server, {}, { api })).rejects.toThrow(message);
});
