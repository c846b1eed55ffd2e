import { inspect } from 'node:util';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { ask, call, delta, finish } from '../../test/support/chat.js';
import { Gate, ScriptedModel } from '../testing/scripted-model.js';

const KEY = 'sk-the-real-key';
let server: ScriptedModel;
let logged: unknown[];

beforeEach(async () => {
  server = await ScriptedModel.start({ apiKey: KEY, models: ['scripted', 'spare'] });
  logged = [];
  const keep = (...line) => logged.push(line);
  Logger.overrideLogger({ log: keep, warn: keep, error: keep });
});
afterEach(() => server.stop());

const spare = () => ({ model: 'spare', baseUrl: server.url, apiKey: KEY, retries: 0 });
const failure = (settings = {}, options = {}) =>
  ask(server, {}, settings, options).then(
    () => null,
    (error) => error,
  );

it.each([
  ['a 429', { error: { status: 429 } }, []],
  ['a 500', { error: { status: 500 } }, []],
  ['a cut connection', { text: 'Half', end: 'cut' }, ['Half', 'RESTART']],
  ['a stream that is ended inside a call', { chunks: [call(0, 'a', 'find', '{"q":')] }, []],
  ['a malformed call', { chunks: [finish('function_call_filter: MALFORMED_FUNCTION_CALL')] }, []],
  ['an unknown finish reason and nothing else', { chunks: [finish('OTHER')] }, []],
  ['an aborted reply', { chunks: [delta({ content: 'Half' }), finish('abort')] }, ['Half', 'RESTART']],
  ['a call that the host could not parse', { error: { status: 400, code: 'tool_use_failed' } }, []],
  [
    'an error inside the stream',
    { chunks: [delta({ content: 'Half' }), { error: { code: 502 } }] },
    ['Half', 'RESTART'],
  ],
  ['the finish reason "error"', { chunks: [finish('error')] }, []],
  ['an event that is not JSON', { chunks: ['data: {"choi\n\n', finish()] }, []],
])('tries again after %s, and discards any text so far', async (_, first, before) => {
  server.when('', ({ attempt }) => (attempt === 1 ? first : 'Whole'));

  expect(await ask(server, {}, { retries: 1 })).toMatchObject({ text: 'Whole', deltas: [...before, 'Whole'] });
});

it('waits as long as Retry-After says', async () => {
  const times = [];
  server.when('', ({ attempt }) => {
    times.push(Date.now());
    return attempt === 1 ? { error: { status: 429, headers: { 'retry-after': '1' } } } : 'Hi';
  });
  await ask(server, {}, { retries: 1 });

  expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
});

it.each([
  ['the retries are used up', { status: 500, headers: { 'retry-after-ms': '1' } }, 3],
  ['Retry-After is too long', { status: 429, headers: { 'retry-after': '3600' } }, 1],
  ['the quota is spent', { status: 429, code: 'insufficient_quota' }, 1],
  ['a parameter is refused', { status: 400, message: 'Unsupported value: temperature' }, 1],
])('turns to the fallback when %s', async (_, error, tries) => {
  server.when('', ({ model }) => (model === 'spare' ? 'Hi' : { error }));

  expect(await ask(server, {}, { retries: undefined, fallbacks: [spare()] })).toMatchObject({ model: 'spare' });
  expect(server.requestsFor(({ model }) => model === 'scripted')).toHaveLength(tries);
});

it('names every model that failed', async () => {
  server.when('', () => ({ error: { status: 503, message: 'Overloaded' } }));
  const error = await failure({ fallbacks: [{ ...spare(), apiKey: 'wrong-key' }] });

  expect(error.code).toBe('MODEL_FAILED');
  expect(error.message).toMatch(
    /"scripted" failed: HTTP 503, Overloaded.*"spare".*stages\.intent\.fallbacks\[0]\.apiKey/,
  );
});

it.each([
  [{ apiKey: 'sk-a-wrong-key' }, /intent stage.*key was refused.*TERCET_INTENT_API_KEY or OPENAI_API_KEY/],
  [{ model: 'misspelt' }, /intent stage.*"misspelt".*TERCET_INTENT_MODEL or TERCET_MODEL/],
])('fails at once with %j, and says what to look at', async (settings, message) => {
  const error = await failure({ ...settings, retries: 2, fallbacks: [spare()] });

  expect(error).toMatchObject({ code: 'MODEL_FAILED', message: expect.stringMatching(message) });
  expect([server.refusals.length, server.requests.length]).toEqual([1, 0]);
});

it('shows and logs no key that a provider echoes', async () => {
  server.when('', ({ headers }) => ({ error: { status: 500, message: `Bad: ${JSON.stringify(headers)}` } }));
  const errors = [
    await failure({ headers: { 'a-token': 'Bearer second-secret' } }),
    await failure({ apiKey: 'sk-other' }),
  ];

  expect(logged).toHaveLength(2);
  expect(errors[0].message).toContain('[hidden]');
  expect(inspect([errors, logged], { depth: null })).not.toMatch(/sk-|second-secret/);
});

it.each([
  [400, 'context_length_exceeded', 'Too long'],
  [400, undefined, "This model's maximum context length is 8192 tokens"],
  [400, undefined, 'Range of input length should be [1, 30720]'],
  [500, undefined, 'the request exceeds the available context size'],
  [400, undefined, 'prompt is too long: 210000 tokens > 200000 maximum'],
])('reports a context that is too large, without a retry: %i %s %s', async (status, code, message) => {
  server.when('', () => ({ error: { status, code, message } }));

  expect(await failure({ retries: 2 })).toMatchObject({ code: 'CONTEXT_TOO_LARGE' });
  expect(server.requests).toHaveLength(1);
});

it('points at the base URL when a web page comes back', async () => {
  server.when('', () => ({ chunks: ['<!doctype html><title>Sign in</title>'] }));

  expect((await failure()).message).toMatch(/web page.*OPENAI_BASE_URL/);
});

it('follows no redirect, which would take the key along', async () => {
  server.when('', () => ({ error: { status: 307, headers: { location: `${server.url}/chat/completions` } } }));

  expect((await failure()).message).toMatch(/HTTP 307.*OPENAI_BASE_URL/);
  expect(server.requests).toHaveLength(1);
});

it('points at the base URL when nothing listens there', async () => {
  const gone = await ScriptedModel.start();
  const baseUrl = gone.url;
  await gone.stop();

  expect((await failure({ baseUrl })).message).toMatch(/could not be reached.*OPENAI_BASE_URL/);
});

it('gives up on a model that falls silent in the middle', async () => {
  server.when('', () => ({ text: 'Half', end: 'silence' }));

  const { message } = await failure({}, { silenceMs: 200, firstTokenMs: 30_000 });
  expect(message).toMatch(/sent nothing for 200 ms.*limits\.modelSilenceMs/);
});

it('gives up on a model that sends no headers', async () => {
  server.when('', () => new Gate().pass());

  expect((await failure({}, { silenceMs: 100 })).message).toMatch(/not begun.* 300 ms.*limits\.modelFirstTokenMs/);
});

it.each([
  ['chat', 'comments', ': keep-alive\n\n'],
  ['chat', 'empty deltas', delta({ role: 'assistant', content: '', tool_calls: [] })],
  ['responses', 'progress events', { type: 'response.in_progress', response: {} }],
  ['anthropic', 'pings', { type: 'ping' }],
])('gives up on a %s stream of %s', async (api, _, keepAlive) => {
  server.when('', () => ({ chunks: Array(30_000).fill(keepAlive), paceMs: 10 }));

  expect((await failure({ api }, { silenceMs: 100 })).message).toMatch(/not begun/);
});

it('does not count keep-alives after the first token either', async () => {
  server.when('', () => ({ chunks: [delta({ content: 'Half' }), ...Array(30_000).fill(':\n\n')], paceMs: 10 }));

  expect((await failure({}, { silenceMs: 100, firstTokenMs: 30_000 })).message).toMatch(/sent nothing for 100 ms/);
});

it.each([
  ['chat', [delta({ role: 'assistant' })], [delta({ content: 'Hi' }), finish()]],
  [
    'anthropic',
    [
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: 'Hi' } },
      { type: 'content_block_start', index: 1, content_block: { type: 'thinking' } },
    ],
    [{ type: 'message_delta', delta: { stop_reason: 'end_turn' } }],
  ],
])('waits longer for a %s model that has not begun, or is thinking', async (api, before, after) => {
  const events = (list) => list.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
  server.when('', () => ({ chunks: [events(before), events(after)], paceMs: 300 }));

  expect((await ask(server, {}, { api }, { silenceMs: 100, firstTokenMs: 30_000 })).text).toBe('Hi');
});

it('stays with a slow reply that keeps coming', async () => {
  server.when('', () => ({ text: Array.from({ length: 15 }, () => 'a'), paceMs: 100 }));

  expect((await ask(server, {}, {}, { silenceMs: 1000 })).text).toHaveLength(15);
});

it.each([
  ['the stream', (gate) => ({ text: ['Half', gate] })],
  ['the wait for a retry', (gate) => (void gate.pass(), { error: { status: 429, headers: { 'retry-after': '19' } } })],
])('stops at a cancel during %s', async (_, reply) => {
  const [gate, cancel] = [new Gate(), new AbortController()];
  server.when('', () => reply(gate));
  const failed = failure({ retries: 2 }, { signal: cancel.signal });
  await gate.reached;
  setTimeout(() => cancel.abort('cancelled'), 50);

  expect(await failed).toBe('cancelled');
  expect(server.requests).toHaveLength(1);
});

it.each([
  ['content_filter', /content filter/],
  ['length', /limit of output tokens/],
])('fails a reply that "%s" ended before any answer', async (reason, message) => {
  server.when('', () => ({ chunks: [delta({ reasoning: 'Hm' }), finish(reason)] }));

  expect((await failure()).message).toMatch(message);
});

it.each([
  ['an unexplained 400', { error: { status: 400, message: 'Nope' } }, 'MODEL_FAILED', 'refused'],
  [
    'a 404 for an image',
    { error: { status: 404, message: 'No endpoints found that support image input' } },
    'MODEL_FAILED',
    'refused',
  ],
  ['a filter', { chunks: [finish('content_filter')] }, 'MODEL_FAILED', 'refused'],
  ['a 413', { error: { status: 413 } }, 'CONTEXT_TOO_LARGE', 'refused'],
  ['a malformed call', { chunks: [finish('MALFORMED_FUNCTION_CALL')] }, 'MODEL_FAILED', 'empty'],
  ['an outage', { error: { status: 503 } }, 'MODEL_FAILED', undefined],
])('asks the fallback after %s, and then says why it failed', async (_, reply, code, reason) => {
  server.when('', () => reply);
  const error = await failure({ fallbacks: [spare()] });

  expect([error.code, error.reason]).toEqual([code, reason]);
  expect(server.requests.map(({ model }) => model)).toEqual(['scripted', 'spare']);
});

it('names the API when the server has no such route', async () => {
  server.when('', () => ({ error: { status: 404, message: '404 page not found' } }));

  expect((await failure({ api: 'responses' })).message).toMatch(/OPENAI_BASE_URL.*TERCET_MODEL_API.*"responses"/);
});

it('logs a prompt that the server has cut, and no other', async () => {
  const request = { messages: [{ role: 'user', text: 'word '.repeat(8000) }] };
  await ask(server, request);
  expect(logged).toEqual([]);

  server.when('', () => ({ text: 'Hi', usage: { inputTokens: 4096, outputTokens: 1 } }));
  await ask(server, request);
  expect(inspect(logged)).toMatch(/reported 4096 input tokens.*OLLAMA_CONTEXT_LENGTH/s);
});
