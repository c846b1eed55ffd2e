import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { ask, call, delta, finish, FUNCTION, user } from '../../test/support/chat.js';
import { ScriptedModel } from '../testing/scripted-model.js';

let server: ScriptedModel;
beforeAll(async () => {
  server = await ScriptedModel.start();
});
afterAll(() => server.stop());

function replyTo(...chunks) {
  server.when('', () => ({ chunks }));
  return ask(server, { functions: [FUNCTION] });
}

describe('text', () => {
  it('skips the chunks without choices or a delta that Azure sends', async () => {
    const filterResults = { choices: [{ index: 0, content_filter_results: {} }] };
    const reply = await replyTo({ choices: [] }, delta({ content: 'Hi' }), filterResults, finish());

    expect(reply).toMatchObject({ text: 'Hi', calls: [], replay: null });
  });

  it('skips the comments that OpenRouter sends while it waits', async () => {
    expect((await replyTo(': OPENROUTER PROCESSING\n\n', delta({ content: 'Hi' }), finish())).text).toBe('Hi');
  });

  it('keeps reasoning out of the answer', async () => {
    const pieces = ['\n<th', 'ink>Let me see</t', 'hink>', '\n\n', 'Four'].map((content) => delta({ content }));
    const reply = await replyTo(delta({ reasoning: 'Hm' }), delta({ reasoning_content: 'Hm' }), ...pieces, finish());

    expect(reply).toMatchObject({ text: 'Four', deltas: ['Four'] });
  });

  it.each([
    '<thought>Hm</thought>Four',
    ' <Thinking>Hm</Thinking>\nFour',
    '[THINK]Hm[/THINK]Four',
    '<think></think>\n<reasoning>Hm</reasoning> Four',
  ])('drops the reasoning in %j', async (text) => {
    const reply = await replyTo(...Array.from(text, (content) => delta({ content })), finish());

    expect(reply.text).toBe('Four');
  });

  it('takes a reply that ends with [DONE] and no finish reason', async () => {
    const reply = await replyTo(delta({ content: 'Hi' }), call(0, 'a', 'find', '{}'));

    expect(reply).toMatchObject({ text: 'Hi', calls: [{ name: 'find' }], truncated: false });
  });

  it('counts the reasoning that only the total has', async () => {
    const usage = { prompt_tokens: 9, completion_tokens: 2, total_tokens: 31, prompt_cache_hit_tokens: 4 };

    expect(await replyTo(delta({ content: 'Hi' }), { ...finish(), usage })).toMatchObject({
      outputTokens: 22,
      reasoningTokens: 20,
      cachedInputTokens: 4,
    });
  });

  it('lets an answer speak of the think tag', async () => {
    const reply = await replyTo(delta({ content: 'Qwen writes <think>…</think> first.' }), finish());

    expect(reply.text).toBe('Qwen writes <think>…</think> first.');
  });

  it('hands over whole characters that can be stored', async () => {
    const reply = await replyTo(...['a\ud83d', '\ude00\0', '\udc00'].map((content) => delta({ content })), finish());

    expect(reply.deltas).toEqual(['a', '😀\ufffd', '\ufffd']);
  });

  it('shows a refusal as the answer', async () => {
    expect((await replyTo(delta({ content: null, refusal: 'No.' }), finish())).text).toBe('No.');
  });

  it('keeps the last usage instead of adding them up', async () => {
    const usage = (output) => ({ choices: [], usage: { prompt_tokens: 9, completion_tokens: output } });
    const reply = await replyTo(usage(1), delta({ content: 'Hi' }), usage(2), { ...finish(), usage: null });

    expect(reply).toMatchObject({ inputTokens: 9, outputTokens: 2 });
  });

  it('takes a whole reply from a server that leaves the connection open', async () => {
    server.when('', () => ({ chunks: [delta({ content: 'Hi' }), finish(), 'data: [DONE]\n\n'], end: 'silence' }));

    expect((await ask(server)).text).toBe('Hi');
  });
});

describe('calls', () => {
  const first = { name: 'find', args: { q: 1 } };
  const second = { name: 'find', args: { q: 2 } };

  it.each([
    ['end with "stop"', [call(0, 'a', 'find', '{"q":1}'), call(1, 'b', 'find', '{"q":2}')]],
    ['have no index', [call(undefined, 'a', 'find', '{"q":1}'), call(undefined, 'b', 'find', '{"q":2}')]],
    ['all have index 0', [call(0, 'a', 'find', '{"q":'), call(0, null, null, '1}'), call(0, 'b', 'find', '{"q":2}')]],
    ['have index 0 and no id', [call(0, '', 'find', '{"q":1}'), call(0, '', 'find', '{"q":2}')]],
    ['share one id', [call(0, 'a', 'find', '{"q":1}'), call(1, 'a', 'find', '{"q":2}')]],
    ['have objects for arguments', [call(0, 'a', 'find', { q: 1 }), call(1, 'b', 'find', { q: 2 })]],
    [
      'are interleaved',
      [call(0, 'a', 'find', '{"q"'), call(1, 'b', 'find', '{"q"'), call(0, '', '', ':1}'), call(1, '', '', ':2}')],
    ],
    [
      'repeat their id and name',
      [
        call(0, 'a', 'find', '{"q"'),
        call(0, 'a', 'find', ':1}'),
        call(1, 'b', 'find', ''),
        call(1, '', 'find', '{"q":2}'),
      ],
    ],
  ])('tells two calls apart when they %s', async (_, chunks) => {
    expect((await replyTo(...chunks, finish('stop'))).calls).toEqual([first, second]);
  });

  it('starts a new call at a new name', async () => {
    const reply = await replyTo(call(0, '', 'now', ''), call(0, '', 'find', '{"q":1}'), finish());

    expect(reply.calls).toEqual([{ name: 'now', args: {} }, first]);
  });

  it.each([
    [['{}', '{"q"', ':1}']],
    [['{}{"q":1}']],
    [['{"q"', ':1}', '{}']],
    [['{"q"', ':1}', '{"q":1}']],
    [['{"q"', '{"q":1', '{"q":1}']],
  ])('finds the one meaning of the pieces %j', async (pieces) => {
    const chunks = pieces.map((json, at) => (at === 0 ? call(0, 'a', 'find', json) : call(0, null, null, json)));

    expect((await replyTo(...chunks, finish())).calls).toEqual([first]);
  });

  it.each(['{}{"q":', '{"q":1}{"q":2}', '[1]', '{"q":'])('reports the arguments %s as invalid', async (json) => {
    const reply = await replyTo(call(0, 'a', 'find', json), finish('tool_calls'));

    expect(reply.calls).toEqual([{ name: 'find', args: {}, problem: expect.stringContaining('JSON object') }]);
  });

  it('never lets a call run that the length limit cut, even before its arguments began', async () => {
    const reply = await replyTo(call(0, 'a', 'find', '{"q":1}'), call(1, 'b', 'find', ''), finish('length'));

    expect(reply.calls).toEqual([first, { name: 'find', args: {}, problem: expect.stringContaining('length limit') }]);
  });

  it('rounds no long number in arguments that come as an object', async () => {
    const event = JSON.stringify(call(0, 'a', 'find', { q: 7 })).replace('7', '1234567890123456789');

    expect((await replyTo(`data: ${event}\n\n`, finish())).calls[0].args).toEqual({ q: '1234567890123456789' });
  });

  it('makes arguments storable', async () => {
    const reply = await replyTo(call(0, 'a', 'find', '{"q":"\\u0000\\ud83d"}'), finish());

    expect(reply.calls[0].args).toEqual({ q: '\ufffd\ufffd' });
  });
});

describe('what a provider wants back', () => {
  const signature = { google: { thought_signature: 'c2ln' } };
  const detail = { type: 'reasoning.text', index: 0 };

  async function sentBack(settings) {
    const { calls, replay } = await replyTo(
      delta({ reasoning_content: 'Look ', reasoning_details: [{ ...detail, text: 'Look ', signature: '' }] }),
      delta({ reasoning_content: 'it up', reasoning_details: [{ ...detail, text: 'it up' }] }),
      delta({ reasoning_details: [{ ...detail, signature: 'abc' }] }),
      delta({ tool_calls: [{ id: 'theirs', function: { name: 'find', arguments: '{}' }, extra_content: signature }] }),
      finish(),
    );
    server.when('', { answer: 'Found.' });
    const messages = [
      user('Find it'),
      { role: 'assistant', text: '', calls: [{ ...calls[0], id: 'ours' }], replay },
      { role: 'tool', callId: 'ours', text: '{}' },
    ];
    await ask(server, { messages, functions: [FUNCTION] }, settings);
    return server.requests.at(-1).body.messages[2];
  }

  it('goes back to the same model: ids, reasoning and signatures', async () => {
    expect(await sentBack({})).toMatchObject({
      reasoning_content: 'Look it up',
      reasoning_details: [{ ...detail, text: 'Look it up', signature: 'abc' }],
      tool_calls: [{ id: 'theirs', extra_content: signature }],
    });
  });

  it('goes to no other model', async () => {
    expect(JSON.stringify(await sentBack({ model: 'other' }))).not.toMatch(/reasoning|theirs|c2ln/);
  });

  it('is stood in for where a model insists on reasoning', async () => {
    expect(await sentBack({ model: 'other', requiresReasoning: true })).toMatchObject({ reasoning_content: '' });
  });
});
