import { describe, expect, it } from '@jest/globals';
import { executedBy, order, SHOP, text } from './support/shop.js';
import { useTercet } from './support/index.js';

const statuses = (run) => run.toolCalls.map(({ status }) => status);
const modelCalls = (run) => run.usage.reduce((sum, { modelCalls: count }) => sum + count, 0);

describe('a model that repeats itself', () => {
  const tercet = useTercet({ config: SHOP });
  const forever = (message, calls) =>
    tercet.model.when(message, { plan: ['Do it'], calls: Array(30).fill(calls), answer: 'Finished.' });

  it('has a write run once, and is told the first result', async () => {
    const alice = tercet.user();
    forever('text forever', [text('hi')]);

    const run = await alice.sendUntilEnd('text forever');

    expect(await executedBy(alice, tercet)).toEqual(['send_text hi']);
    expect(run).toMatchObject({ status: 'COMPLETED', answer: { text: 'Finished.' } });
    expect(statuses(run)).toEqual(['SUCCEEDED', 'NOT_RUN', 'NOT_RUN']);
    const [, , , told, organization] = tercet.model.requestsFor('text forever');
    expect(told.results[1].result).toMatchObject({ firstResult: { receipt: 'receipt for hi' } });
    expect(organization.results).toHaveLength(1);
  });

  it('is not asked twice about one action, however its arguments are spelt', async () => {
    const alice = tercet.user();
    const again = { name: 'place_order', args: { note: null, what: 'bell' } };
    tercet.model.when('order twice', { calls: [[order('bell'), again], [again]] });

    const paused = await alice.sendUntilPaused('order twice');
    await alice.approve(paused);
    const run = await alice.waitForEnd(paused);

    expect(run).toMatchObject({ approvals: [{ status: 'APPROVED' }], todos: [{ status: 'COMPLETED' }] });
    expect(await executedBy(alice, tercet)).toEqual(['place_order bell']);
  });

  it('is not asked again about a rejected call to which it adds a null', async () => {
    const alice = tercet.user();
    const again = { name: 'place_order', args: { what: 'bell', note: null } };
    tercet.model.when('insist', { calls: [[order('bell')], [again]] });

    const paused = await alice.sendUntilPaused('insist');
    await alice.reject(paused, 'Too dear.');

    const run = await alice.waitForEnd(paused);
    expect(run).toMatchObject({ status: 'COMPLETED', approvals: [{ status: 'REJECTED' }] });
    expect([statuses(run), await executedBy(alice, tercet)]).toEqual([['NOT_RUN', 'NOT_RUN'], []]);
  });

  it('is not asked again about a call that was stored before arguments were canonical', async () => {
    const alice = tercet.user();
    tercet.model.when('from before', { calls: [[order('bell')], [order('bell')]] });

    const paused = await alice.sendUntilPaused('from before');
    const raw = JSON.stringify({ what: 'bell', note: null });
    await tercet.sql('UPDATE tercet.tool_call SET args = $1 WHERE "runId" = $2', [raw, paused.id]);
    await alice.approve(paused);

    expect(statuses(await alice.waitForEnd(paused))).toEqual(['SUCCEEDED', 'NOT_RUN']);
    await tercet.sql('UPDATE tercet.tool_call SET args = $1 WHERE "runId" = $2', [order('bell').args, paused.id]);
  });

  it.each([
    [
      'a whole batch again',
      [
        [text('a'), text('b')],
        [text('a'), text('b')],
      ],
      ['a', 'b'],
    ],
    ['a write again after a read', [[text('a')], [{ name: 'stock' }], [text('a')]], ['a']],
    ['a write again after a failed one', [[text('a')], [text('impossible')], [text('a')]], ['a']],
    ['on, off and on', [[text('on')], [text('off')], [text('on')]], ['on', 'off', 'on']],
    ['on, off and on at once', [[text('on'), text('off'), text('on')]], ['on', 'off', 'on']],
  ])('sends %s', async (message, calls, expected) => {
    const alice = tercet.user();
    tercet.model.when(message, { calls });

    await alice.sendUntilEnd(message);

    expect(await executedBy(alice, tercet)).toEqual(expected.map((what) => `send_text ${what}`));
  });

  it('may do it again when a new message asks', async () => {
    const alice = tercet.user();
    tercet.model.when('once more', { calls: [text('hi')] });

    const { sessionId } = await alice.sendUntilEnd('once more');
    await alice.sendUntilEnd('once more', { sessionId });

    expect(await executedBy(alice, tercet)).toHaveLength(2);
  });

  it('may repeat a repeatable tool', async () => {
    const alice = tercet.user();
    const press = { name: 'press_key', args: { what: 'down' } };
    const poll = [{ name: 'poll' }];
    tercet.model.when('scroll', { calls: [[press, press], [press], [press], poll, poll, poll, poll] });

    const run = await alice.sendUntilEnd('scroll');

    expect(statuses(run)).toEqual(Array(8).fill('SUCCEEDED'));
    expect(await executedBy(alice, tercet)).toHaveLength(4);
  });

  it.each([
    ['read', [{ name: 'stock' }]],
    ['large read', [{ name: 'catalogue' }]],
    ['wrong call', [{ name: 'press_key', args: {} }]],
    ['unknown tool', [{ name: 'fly' }]],
  ])('is stopped at the second same %s', async (kind, calls) => {
    forever(`loop on a ${kind}.`, calls);

    const run = await tercet.user().sendUntilEnd(`loop on a ${kind}.`);

    expect([run.answer.text, modelCalls(run)]).toEqual(['Finished.', 4]);
  });

  it('is stopped when it only updates its todos', async () => {
    const update = { name: 'update_todos', args: { updates: [{ id: '1', status: 'in_progress' }] } };
    forever('busy', [update]);

    expect(modelCalls(await tercet.user().sendUntilEnd('busy'))).toBe(4);
  });

  it('is stopped when it goes round two replies', async () => {
    const calls = Array(15).fill([[{ name: 'stock' }], [{ name: 'executed' }]]);
    tercet.model.when('round and round', { calls: calls.flat() });

    expect(modelCalls(await tercet.user().sendUntilEnd('round and round'))).toBe(6);
  });
});

describe('with one stage', () => {
  const STAGES = JSON.stringify({ intent: { enabled: false }, organization: { enabled: false } });
  const tercet = useTercet({ config: SHOP, env: { STAGES } });

  it('a model that repeats itself is made to answer, with no tools', async () => {
    tercet.model.when('loop', ({ functions }) => (functions.length > 0 ? { calls: [{ name: 'stock' }] } : 'Three.'));

    const run = await tercet.user().sendUntilEnd('loop');

    expect([run.answer.text, modelCalls(run)]).toEqual(['Three.', 3]);
    expect(tercet.model.requests[0].functions).not.toContain('update_todos');
  });
});
