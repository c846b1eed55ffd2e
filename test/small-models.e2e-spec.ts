import { describe, expect, it } from '@jest/globals';
import { textsOf, useTercet } from './support/index.js';
import { executedBy, SHOP, text } from './support/shop.js';

const STAGES = JSON.stringify({
  execution: { retries: 1, fallbacks: [{ model: 'spare', retries: 0 }] },
  organization: { retries: 1 },
});
const tercet = useTercet({ config: SHOP, env: { STAGES } });
const stagesOf = (message) => tercet.model.requestsFor(message).map(({ stage }) => stage);
const stock = { name: 'stock' };
const written = (call) => JSON.stringify({ name: call.name, arguments: call.args ?? {} });

/** A turn of three stages, in which these reply as given. */
function script(message, replies, turn = { calls: [stock], answer: 'Three are left.' }) {
  tercet.model.when(message, turn).when(message, (request) => replies[request.stage]?.(request));
}

describe('intent', () => {
  it.each([
    ["calls one of execution's tools", { calls: [text('hi')] }],
    ['does so with a few words', { text: 'Let me see.', calls: [stock] }],
    ['says nothing', ' \n'],
    ['writes a call as text', written(stock)],
    ['writes a plan as a block', '<plan>\n1. Look\n</plan>'],
  ])('hands over at once when it %s', async (message, reply) => {
    script(message, { intent: () => reply });

    const run = await tercet.user().sendUntilEnd(message);

    expect(run).toMatchObject({ answer: { text: 'Three are left.' }, toolCalls: [{ ...stock, status: 'SUCCEEDED' }] });
    expect(stagesOf(message).filter((stage) => stage === 'intent')).toHaveLength(1);
    expect(tercet.model.requestsFor(message)[1].functions).not.toContain('update_todos');
  });

  it('leaves execution to be reminded to finish, where it made no plan', async () => {
    script('unplanned', { intent: () => '' });
    script('well planned', {}, { calls: [[stock], [{ name: 'poll' }]] });

    await tercet.user().sendUntilEnd('unplanned');
    await tercet.user().sendUntilEnd('well planned');

    const lastOf = (message) => tercet.model.requestsFor(message)[2].body.messages.at(-1).content;
    expect(lastOf('unplanned')).toMatch(/^\{"left":3\}\n\nGo on if/);
    expect(lastOf('well planned')).toBe('{"left":3}');
  });

  it('leaves execution to be told to correct a call, and not to finish, where its arguments were wrong', async () => {
    script('misworded', { intent: () => '' }, { calls: [{ name: 'place_order', args: {} }] });

    await tercet.user().sendUntilEnd('misworded');

    expect(tercet.model.requestsFor('misworded')[2].body.messages.at(-1).content).toMatch(
      /\n\nCorrect the arguments[^\n]*$/,
    );
  });

  it('is shown an earlier turn with tools as a plan of its own', async () => {
    const alice = tercet.user();
    script('first look', { intent: () => '' });

    const { sessionId } = await alice.sendUntilEnd('first look');
    await alice.sendUntilEnd('and now?', { sessionId });

    expect(tercet.model.requestsFor('and now?')[0].body.messages.slice(2, 5)).toMatchObject([
      { role: 'assistant', tool_calls: [{ function: { name: 'plan' } }] },
      { role: 'tool', content: expect.stringContaining('"left":3') },
      { role: 'assistant', content: 'Three are left.' },
    ]);
  });

  it('may send its todos as a string of JSON', async () => {
    script('encoded', { intent: () => ({ calls: [{ name: 'plan', args: { todos: '["Look", "Tell"]' } }] }) });

    const { todos } = await tercet.user().sendUntilEnd('encoded');

    expect(todos.map(({ title }) => title)).toEqual(['Look', 'Tell']);
  });
});

describe('an empty reply', () => {
  it('is tried again, and then the fallback is', async () => {
    script('mute main', { execution: ({ model }) => (model === 'spare' ? undefined : '') });

    const run = await tercet.user().sendUntilEnd('mute main');

    expect(run.toolCalls).toMatchObject([{ status: 'SUCCEEDED' }]);
    const models = tercet.model.requestsFor('mute main').map(({ model }) => model);
    expect(models.slice(1, 4)).toEqual(['scripted', 'scripted', 'spare']);
  });

  it('fails a run in which nothing was done', async () => {
    script('all mute', { execution: () => '' });

    expect((await tercet.user().sendUntilEnd('all mute')).error).toMatchObject({ code: 'MODEL_FAILED' });
  });

  it('does not keep the user from hearing of what was done', async () => {
    script('mute after', { execution: ({ results }) => (results.length > 0 ? '' : { calls: [stock] }) });

    expect((await tercet.user().sendUntilEnd('mute after')).answer.text).toBe('Three are left.');
  });
});

describe('markup', () => {
  it('is in no delta, answer or later request', async () => {
    const alice = tercet.user();
    const pieces = ['Three ', 'are left.\n\n<con', 'text>\n{"copied":1}\n</cont', 'ext>\n<work>copied</work>'];
    script('copycat', { organization: () => ({ text: pieces, paceMs: 20 }) });

    const run = await alice.sendUntilEnd('copycat');
    await alice.sendUntilEnd('after the copy', { sessionId: run.sessionId });

    expect([...textsOf(await alice.events(run))]).toEqual([[run.answer.id, 'Three are left.']]);
    expect(JSON.stringify(tercet.model.requestsFor('after the copy')[0].body)).not.toContain('copied');
  });

  it('is a failed try when it is the whole answer', async () => {
    script('only markup', { organization: ({ attempt }) => (attempt === 1 ? written(stock) : undefined) });

    expect((await tercet.user().sendUntilEnd('only markup')).answer.text).toBe('Three are left.');
  });

  it('is shown where the user asked for it', async () => {
    tercet.model.when('XML', { answer: '<plan>gold</plan>\n<context>copied</context>' });

    const run = await tercet.user().sendUntilEnd('Write an XML element named plan that says gold');

    expect(run.answer.text).toBe('<plan>gold</plan>');
  });

  it.each(['Tag this order for work', 'Add a price tag to the plan', 'How big is orders.xml?'])(
    'is not shown after "%s"',
    async (asked) => {
      tercet.model.when(asked, { answer: '<plan>copied</plan><work>copied</work>Here.' });

      expect((await tercet.user().sendUntilEnd(asked)).answer.text).toBe('Here.');
    },
  );

  it('is run when it is a call and nothing else, from a server that parses none', async () => {
    const alice = tercet.user();
    const replies = [`<tool_call>${written(stock)}</tool_call>`, written(text('hi')), 'Done.'];
    script('no parser', { execution: ({ results }) => replies[results.length] });

    await alice.sendUntilEnd('no parser');

    expect(await executedBy(alice, tercet)).toEqual(['send_text hi']);
  });

  it.each([
    ['beside words', `Three.\n${written(text('made up'))}`],
    ['alone', written(text('made up'))],
  ])('is neither run nor passed on when it is a call in the notes, %s', async (message, notes) => {
    const alice = tercet.user();
    script(message, { execution: ({ results }) => (results.length > 0 ? notes : { calls: [stock] }) });

    await alice.sendUntilEnd(message);

    const organization = tercet.model.requestsFor(message).at(-1);
    expect(organization.stage).toBe('organization');
    expect(JSON.stringify(organization.body)).not.toContain('made up');
    expect(await executedBy(alice, tercet)).toEqual([]);
  });
});

it('offers read_tool_result from the first large result on, after the other tools', async () => {
  const alice = tercet.user();
  tercet.model.when('browse', { calls: [[{ name: 'catalogue' }], [stock]] }).when('browse on', { calls: [stock] });

  const { sessionId } = await alice.sendUntilEnd('browse');
  await alice.sendUntilEnd('browse on', { sessionId });

  const requests = tercet.model.requestsFor('browse');
  const [first, second, later] = requests.filter(({ stage }) => stage === 'execution').map((each) => each.functions);
  expect(first).not.toContain('read_tool_result');
  expect(second).toEqual([...first.slice(0, -1), 'read_tool_result', 'update_todos']);
  expect(later).toEqual(second);
  expect(requests[0].system).not.toContain('read_tool_result');
});
