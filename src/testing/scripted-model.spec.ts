import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Gate, ScriptedModel } from './scripted-model.js';
import { signatureOf } from './scripted-model/route.js';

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
  [
    'unknown name',
    { tools: [{ function: { name: 'find', parameters: { $schema: 'draft-07', type: 'object', properties: {} } } }] },
  ],
  ['one system message', { messages: [system, system, user] }],
  ['cannot follow a result', { tools, messages: [user, call, result, user] }],
  ['two user turns', { messages: [user, user] }],
  ['content is empty', { messages: [{ role: 'user', content: ' ' }] }],
  ['only a user message can hold an image', { tools, messages: [user, call, { ...result, content: image }] }],
  ['maximum context length', { messages: [{ role: 'user', content: 'a'.repeat(1000) }] }],
  ['does not exist', { model: 'other' }],
])('refuses a request with: %s', async (reason, fields) => {
  expect((await (await post(fields)).json()).error.message).toContain(reason);
});

async function refusalAt(path, fields) {
  const headers = { 'api-key': 'key', 'anthropic-version': '2023-06-01' };
  const body = JSON.stringify({ model: 'able', stream: true, ...fields });
  return (await (await fetch(model.url + path, { method: 'POST', headers, body })).json()).error.message;
}

const functionCall = { type: 'function_call', call_id: 'a', name: 'find', arguments: '{}' };
const output = { type: 'function_call_output', call_id: 'a', output: '1' };
const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: signatureOf('able', 'rs_1') };

it.each([
  ["Unknown parameter: 'max_tokens'", { max_tokens: 100 }],
  ['16 or more', { max_output_tokens: 5 }],
  ['not a nested', { tools }],
  ['strict schema', { tools: [{ name: 'find', parameters: { type: 'object' } }] }],
  ['not followed by their results', { input: [user, functionCall, user] }],
  ['does not follow its call', { input: [user, output] }],
  ['not found', { input: [user, { ...reasoning, encrypted_content: undefined }] }],
  ['could not be verified', { input: [user, { ...reasoning, encrypted_content: 'partial' }] }],
  ['required following item', { input: [user, reasoning, functionCall, output] }],
  ["required 'reasoning' item", { input: [user, { ...functionCall, id: 'fc_1_rs_1' }, output] }],
  ["cannot be 'input_text'", { input: [user, { role: 'assistant', content: [{ type: 'input_text' }] }, user] }],
])('refuses a request to Responses with: %s', async (reason, fields) => {
  expect(await refusalAt('/responses', { input: [user], ...fields })).toContain(reason);
});

const by = (role, ...content) => ({ role, content });
const words = { type: 'text', text: 'Hi' };
const use = { type: 'tool_use', id: 'a', name: 'find', input: {} };
const found = { type: 'tool_result', tool_use_id: 'a', content: '1' };

it.each([
  ['max_tokens', { max_tokens: undefined }],
  ['extra inputs', { stream_options: {} }],
  ['must alternate', { messages: [user, user] }],
  ['more than white space', { messages: [by('user', { ...words, text: ' ' })] }],
  ['At most 4', { messages: [by('user', ...Array(5).fill({ ...words, cache_control: {} }))] }],
  ['The last message', { messages: [user, by('assistant', words)] }],
  ['not followed by their results', { messages: [user, by('assistant', use), user] }],
  ['results must come first', { messages: [user, by('assistant', use), by('user', words, found)] }],
  ['invalid signature', { messages: [user, by('assistant', { type: 'thinking', signature: 'x' }, words), user] }],
  [
    'must begin with a thinking',
    { thinking: { type: 'enabled' }, messages: [user, by('assistant', use), by('user', found)] },
  ],
])('refuses a request to Messages with: %s', async (reason, fields) => {
  const request = {
    max_tokens: 9,
    tools: [{ name: 'find', input_schema: { type: 'object', properties: {} } }],
    messages: [user],
  };

  expect(await refusalAt('/messages', { ...request, ...fields })).toContain(reason);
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
