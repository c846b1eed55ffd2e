import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { ask, FUNCTION, user } from '../../test/support/chat.js';
import { ScriptedModel } from '../testing/scripted-model.js';

let server: ScriptedModel;
beforeAll(async () => {
  server = await ScriptedModel.start();
});
afterAll(() => server.stop());

async function sent(request = {}, settings = {}) {
  await ask(server, request, settings);
  return server.requests.at(-1);
}

it('sends only the parameters that are set', async () => {
  expect(Object.keys((await sent()).body).toSorted()).toEqual(['messages', 'model', 'stream', 'stream_options']);
  expect((await sent({}, { streamUsage: false })).body).not.toHaveProperty('stream_options');

  const { body } = await sent({}, { temperature: 0, maxCompletionTokens: 9, extraBody: { reasoning_effort: 'none' } });
  expect(body).toMatchObject({ temperature: 0, max_completion_tokens: 9, reasoning_effort: 'none' });
  expect(body).not.toHaveProperty('max_tokens');
});

it('leaves out the parameters about tools when there are none', async () => {
  const settings = { extraBody: { parallel_tool_calls: false } };

  expect((await sent({}, settings)).body).not.toHaveProperty('parallel_tool_calls');
  expect((await sent({ functions: [FUNCTION] }, settings)).body.parallel_tool_calls).toBe(false);
});

it('strips $schema at any depth, but not a property of that name', async () => {
  const parameters = { $schema: 'a', properties: { $schema: { $schema: 'b', type: 'string' } } };
  const { body } = await sent({ functions: [{ ...FUNCTION, parameters }] });

  expect(body.tools[0].function.parameters).toEqual({ type: 'object', properties: { $schema: { type: 'string' } } });
});

it('makes the user and the assistant take turns', async () => {
  const assistant = (text) => ({ role: 'assistant', text });
  const messages = [user('a'), assistant(''), user('b'), assistant('c'), assistant('d'), user('e')];

  expect((await sent({ messages })).body.messages).toEqual([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'a\n\nb' },
    { role: 'assistant', content: 'c\n\nd' },
    { role: 'user', content: 'e' },
  ]);
});

it('gives two calls that both came as call_0 an id each, and the earlier keeps its own', async () => {
  server.when('Twice', () => ({ calls: [{ id: 'call_0', name: 'find' }] }));
  const messages = [user('Twice')];
  for (const id of ['one', 'two']) {
    const { calls, replay } = await ask(server, { messages, functions: [FUNCTION] });
    messages.push({ role: 'assistant', text: '', calls: [{ ...calls[0], id }], replay });
    messages.push({ role: 'tool', callId: id, text: `"${id}"` });
  }
  const { body, results } = await sent({ messages, functions: [FUNCTION] });

  expect(results.map(({ result }) => result)).toEqual(['one', 'two']);
  expect(body.messages[2].tool_calls[0].id).toBe('call_0');
});

it('can send back a call to a name that the model made up', async () => {
  const messages = [
    user('Go'),
    { role: 'assistant', text: '', calls: [{ id: 'one', name: 'functions.find it', args: {} }] },
    { role: 'tool', callId: 'one', text: '' },
  ];

  expect((await sent({ messages, functions: [FUNCTION] })).results[0].tool).toBe('functions_find_it');
});

it('reaches an Azure deployment by its path, api-version and api-key header', async () => {
  const baseUrl = new URL('/openai/deployments/small?api-version=2024-10-21', server.url).href;
  const { path, headers } = await sent({}, { baseUrl, apiKey: undefined, headers: { 'api-key': 'azure-key' } });

  expect(path).toBe('/openai/deployments/small/chat/completions?api-version=2024-10-21');
  expect(headers['api-key']).toBe('azure-key');
  expect(headers).not.toHaveProperty('authorization');
});
