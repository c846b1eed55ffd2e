import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Gate, ScriptedModel } from './scripted-model.js';

let model: ScriptedModel;
beforeAll(async () => {
  model = await ScriptedModel.start({ apiKey: 'key', models: ['able'], contextTokens: 200 });
});
afterAll(() => model.stop());

const user = { role: 'user', content: 'Hi' };
const system = { role: 'system', content: 'Be brief.' };
const tools = [{ function: { name: 'find' } }];
const call = { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'find', arguments: '{}' } }] };
const result = { role: 'tool', tool_call_id: 'a', content: '1' };
const image = [{ type: 'image_url', image_url: { url: 'data:,' } }];

function post(fields, signal?) {
  const body = JSON.stringify({ model: 'able', stream: true, messages: [user], ...fields });
  return fetch(`${model.url}/chat/completions`, { method: 'POST', headers: { 'api-key': 'key' }, body, signal });
}

it.each([
  ['need "tools"', { messages: [user, call, result] }],
  ['not followed by their results', { tools, messages: [user, call, user] }],
  ['does not follow its call', { tools, messages: [user, result] }],
  ['used twice', { tools, messages: [user, call, result, call, result] }],
  ['must not be empty', { tools: [] }],
  ['does not match', { tools: [{ function: { name: 'find.it' } }] }],
  ['Unknown name', { tools: [{ function: { name: 'find', parameters: { $schema: 'draft-07' } } }] }],
  ['one system message', { messages: [system, system, user] }],
  ['two user turns', { messages: [user, user] }],
  ['content is empty', { messages: [{ role: 'user', content: ' ' }] }],
  ['only a user message can hold an image', { tools, messages: [user, call, { ...result, content: image }] }],
  ['maximum context length', { messages: [{ role: 'user', content: 'a'.repeat(1000) }] }],
  ['does not exist', { model: 'other' }],
])('refuses a request with: %s', async (reason, fields) => {
  expect((await (await post(fields)).json()).error.message).toContain(reason);
});

it("finds the user's own words among those that were joined with them", async () => {
  const turn = (text) => `${text}\n\n<context>\n{}\n</context>`;
  const calls = '<tool_calls>\n{"tool":"find","args":{},"result":1}\n</tool_calls>';
  const content = [turn('Earlier'), calls, turn('Two\n\nparagraphs'), calls].join('\n\n');
  await (await post({ messages: [{ role: 'user', content }] })).text();

  expect(model.requests.at(-1)).toMatchObject({ text: 'Two\n\nparagraphs', results: [{ tool: 'find', result: 1 }] });
});

it('sees a client hang up at a gate', async () => {
  const [gate, client] = [new Gate(), new AbortController()];
  model.when('Hi', { answer: { text: ['Half', gate] } });
  await post({}, client.signal);
  await gate.reached;
  const request = await model.waitForRequest('Hi');

  expect(request.closed).toBe(false);
  client.abort();
  while (!request.closed) await new Promise((resolve) => setTimeout(resolve, 10));
});
