import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { z } from 'zod';
import { TestTercet } from '../dist/testing/index.js';
import { useTercet } from './support/index.js';
import { order, SHOP } from './support/shop.js';

const SCHEMA = {
  type: 'object',
  properties: { id: { type: 'string', pattern: '^A\\d+$' }, total: { type: 'integer', minimum: 0 } },
  required: ['id', 'total'],
};
const RIGHT = { id: 'A17', total: 3 };
const isWriter = ({ system }) => system.includes('one JSON object');

const FORMATS = {
  chat: ({ response_format: format }) => format?.json_schema,
  responses: ({ text }) => text?.format,
  anthropic: ({ output_config: config }) => config?.format,
};

describe.each(Object.entries(FORMATS))('an answer as JSON, on the %s API', (api, formatOf) => {
  const tercet = useTercet({ config: SHOP, env: { TERCET_MODEL_API: api } });
  const outputOf = async (user, { id }) => (await user.get(`/v1/agent/runs/${id}`)).body.output;

  /** The model's tries at the answer, in order. */
  function script(text, ...tries) {
    tercet.model.when(
      (request) => request.text === text && isWriter(request),
      () => (tries.length > 1 ? tries.shift() : tries[0]),
    );
    return () => tercet.model.requestsFor(text).filter(isWriter);
  }

  it("follows tools and an approval, in the provider's own mode, with the error fed back", async () => {
    const alice = tercet.user();
    tercet.model.when('Order it', { calls: [order('bell')] });
    const tries = script('Order it', 'Sure!', '{"id": "B2", "total": 3}', '```json\n{"id": "A17", "total": "3"}\n```');
    const paused = await alice.sendUntilPaused('Order it', { outputSchema: SCHEMA });
    await alice.approve(paused);
    const run = await alice.waitForEnd(paused);

    expect([run.status, await outputOf(alice, run)]).toEqual(['COMPLETED', RIGHT]);
    expect(tries().map(({ functions }) => functions)).toEqual([[], [], []]);
    expect(formatOf(tries()[0].sent).schema).toMatchObject({ required: ['id', 'total'], additionalProperties: false });
    expect(JSON.stringify(tries()[2].body.messages)).toMatch(/Sure!.*it is not JSON.*B2.*must match pattern/);
    expect((await alice.session(run.sessionId)).messages.nodes.filter(({ text }) => text)).toHaveLength(2);
    expect((await alice.sendUntilEnd('Thanks', { sessionId: run.sessionId })).answer.text).toBe('You said: Thanks');
  });

  it('does without that mode where it is refused', async () => {
    const alice = tercet.user();
    tercet.model.when('Plainly', (request) =>
      formatOf(request.sent) ? { error: { status: 400, message: 'No such mode.' } } : JSON.stringify(RIGHT),
    );

    expect(await outputOf(alice, await alice.sendUntilEnd('Plainly', { outputSchema: SCHEMA }))).toEqual(RIGHT);
  });

  if (api !== 'chat') return;

  it('fails with OUTPUT_INVALID after three tries, and has three more at a retry', async () => {
    const alice = tercet.user();
    const tries = script('Stubborn', '{}', '{}', '{}', '[]', JSON.stringify(RIGHT));
    const run = await alice.sendUntilEnd('Stubborn', { outputSchema: SCHEMA });
    expect([run.error, run.answer, tries().length]).toEqual([
      { code: 'OUTPUT_INVALID', message: expect.stringContaining("'total'") },
      null,
      3,
    ]);

    await alice.waitForEnd(await alice.retry(run));
    expect(await outputOf(alice, run)).toEqual(RIGHT);
  });

  it('keeps text that looks like markup, and is not held by a pattern that never ends', async () => {
    const alice = tercet.user();
    const of = (id) => ({ outputSchema: { type: 'object', properties: { id } } });
    script('Markup', '{"id": "<plan>x</plan>"}');
    script('Runaway', JSON.stringify({ id: `${'a'.repeat(50)}!` }));

    expect(await outputOf(alice, await alice.sendUntilEnd('Markup', of({ type: 'string' })))).toEqual({
      id: '<plan>x</plan>',
    });
    expect((await alice.sendUntilEnd('Runaway', of({ pattern: '^(a+)+$' }))).error.message).toContain('took too long');
  });

  it.each([
    [{ type: 'array' }, /must describe an object/],
    ['text', /must be a JSON Schema/],
    [{ type: 'object', properties: { id: { $ref: '#/$defs/none' } } }, /none/],
    [{ type: 'object', description: 'x'.repeat(70_000) }, /may have 65536 characters/],
    [
      { type: 'object', properties: Object.fromEntries(Array.from({ length: 600 }, (_, n) => [n, {}])) },
      /500 subschemas/,
    ],
  ])('refuses wrong schema %# with the reason', async (outputSchema, said) => {
    await expect(tercet.user().send('Hello', { outputSchema })).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringMatching(said),
    });
  });
});

describe('tercet.run', () => {
  const caller = { userId: 'backend', tenantId: 'acme' };
  const send = { name: 'send', description: 'Send.', input: {}, effect: 'external', execute: () => 'sent' };
  let tercet: TestTercet;
  beforeAll(async () => {
    tercet = await TestTercet.start({ tools: [send], stages: { organization: { enabled: false } } });
  });
  afterAll(() => tercet.close());

  it('returns the output as its zod schema makes it, and the same run for the same requestId', async () => {
    const output = z.object({ due: z.iso.date().transform((day) => new Date(day)), cents: z.int() });
    tercet.model.when('When is it due?', () => '{"due": "2027-01-15", "cents": 500}');
    const ask = () => tercet.run({ caller, text: 'When is it due?', output, requestId: 'due' });

    const first = await ask();

    expect([first.output.due.toISOString(), first.output.cents]).toEqual(['2027-01-15T00:00:00.000Z', 500]);
    expect((await ask()).id).toBe(first.id);
    expect((await tercet.run({ caller, text: 'Hello', sessionId: first.sessionId })).answer).toBe('You said: Hello');
  });

  it('throws with the run if it waits for approval, or its answer fails a refinement', async () => {
    tercet.model.when('Send it', { calls: [{ name: 'send', args: {} }] });
    tercet.model.when('Odd', () => '{"n": 3}');
    const even = z.object({ n: z.int().refine((n) => n % 2 === 0, 'must be even') });

    await expect(tercet.run({ caller, text: 'Send it' })).rejects.toMatchObject({
      code: 'AWAITING_APPROVAL',
      run: { id: expect.any(String) },
    });
    await expect(tercet.run({ caller, text: 'Odd', output: even })).rejects.toMatchObject({ code: 'OUTPUT_INVALID' });
    await expect(tercet.run({ caller: {}, text: 'Hello' })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  });

  it('cancels the run when its signal aborts', async () => {
    const stop = new AbortController();
    tercet.model.when('Wait', () => new Promise(() => stop.abort(new Error('Enough.'))));

    await expect(tercet.run({ caller, text: 'Wait', signal: stop.signal, requestId: 'wait' })).rejects.toThrow(
      'Enough.',
    );
    await expect(tercet.run({ caller, text: 'Wait', requestId: 'wait' })).rejects.toMatchObject({ code: 'CANCELLED' });
  });
});
