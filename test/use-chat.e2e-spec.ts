import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import * as v7 from 'ai';
import * as v6 from 'ai-v6';
import { Gate, until, useTercet } from './support/index.js';
import { executedBy, order, text } from './support/shop.js';
import { Thread } from './support/thread.js';
import { openChat, outlineOf } from './support/use-chat.js';

const tercet = useTercet({ config: 'test/fixtures/chat.config.mjs' });

const unique = (said) => `${said} ${randomUUID().slice(0, 8)}`;
function script(said, turn) {
  const message = unique(said);
  tercet.model.when(message, turn);
  return message;
}
const historyOf = async (user, { id }) => (await user.get(`/v1/agent/chat/${id}/messages`).expect(200)).body;
const asked = (chat) => chat.lastMessage.parts.filter(({ state }) => state === 'approval-requested');
const said = (chat, words) =>
  until(() => chat.status === 'ready' && outlineOf(chat.messages).at(-1).at(-1) === words, {
    what: () => `${words} in ${JSON.stringify([chat.error?.message, outlineOf(chat.messages)])}`,
  });
const approve = (chat, { approval }, more = {}) =>
  chat.addToolApprovalResponse({ id: approval.id, approved: true, ...more });

describe.each([
  [6, v6],
  [7, v7],
])('the ai package, version %i', (version, ai) => {
  const open = (user, options = {}) =>
    openChat(ai, tercet.server, user, { headers: { 'Tercet-AI-Version': String(version) }, ...options });

  /** As a page does after a reload. What it gets must be valid, and what the streams had made. */
  async function reloaded(user, chat) {
    const messages = await ai.validateUIMessages({ messages: await historyOf(user, chat) });
    return open(user, { id: chat.id, messages });
  }
  async function expectSameAfterReload(user, chat) {
    const { messages } = await reloaded(user, chat);
    expect(outlineOf(messages)).toEqual(outlineOf(chat.messages));
    expect(messages.map(({ id }) => id)).toEqual(chat.messages.map(({ id }) => id));
  }

  it('asks about two calls with their previews, and sends the decisions once', async () => {
    const message = script('Order', {
      calls: [{ name: 'stock' }, order('tea'), order('jam'), text('ordered')],
      answer: 'Tea only.',
    });
    const alice = tercet.user();
    const chat = open(alice, {
      body: { timeZone: 'Asia/Seoul' },
      onToolCall: () => expect('no call').toBe('for the client'),
    });

    await chat.sendMessage({ text: message });
    const [tea, jam] = asked(chat);
    expect(tea.approval.descriptor.preview.data).toEqual({ what: 'tea', currency: 'EUR' });
    await expectSameAfterReload(alice, chat);
    await approve(chat, tea);
    await chat.addToolApprovalResponse({ id: jam.approval.id, approved: false, reason: 'No jam' });
    await said(chat, 'Tea only.');

    expect(outlineOf(chat.messages)[1]).toEqual([
      'assistant',
      'stock: output-available',
      'place_order: output-available',
      'place_order: output-denied',
      'send_text: output-error',
      'Tea only.',
    ]);
    expect(chat.lastMessage.parts.find(({ toolCallId }) => toolCallId === tea.toolCallId).output.data).toEqual({
      receipt: 'receipt for tea',
    });
    expect(chat.lastMessage.metadata.status).toBe('COMPLETED');
    expect(chat.posted).toHaveLength(2);
    expect(JSON.stringify(tercet.model.requestsFor(message).at(-1).body)).toMatch(/Asia\/Seoul.*No jam/);
    await expectSameAfterReload(alice, chat);
    expect(await executedBy(alice, tercet)).toEqual(['place_order tea']);
  });

  it('approves with changes after a reload, and asks again when a preview has changed', async () => {
    const alice = tercet.user();
    const first = open(alice);
    await first.sendMessage({ text: script('Order', { calls: [order('tea')], answer: 'Ordered.' }) });
    const chat = await reloaded(alice, first);
    const [part] = asked(chat);
    await approve(chat, part, {
      options: { body: { approvals: { [part.approval.id]: { editedArgs: { what: 'coffee' } } } } },
    });
    await said(chat, 'Ordered.');
    expect(chat.lastMessage.parts.filter(({ input }) => input)).toMatchObject([{ input: { what: 'coffee' } }]);

    await chat.sendMessage({ text: script('Buy', { calls: [{ name: 'buy_share' }], answer: 'Bought.' }) });
    await approve(chat, asked(chat)[0]);
    await approve(
      chat,
      await until(
        () =>
          chat.status === 'ready' && asked(chat).find(({ approval }) => approval.descriptor.preview.data.price === 12),
      ),
    );
    await said(chat, 'Bought.');

    await expectSameAfterReload(alice, chat);
    expect(await executedBy(alice, tercet)).toEqual(['place_order coffee']);
  });

  it('shows a child’s call for approval, and a tool’s progress', async () => {
    const task = script('Buy', { calls: [order('ink')] });
    const alice = tercet.user();
    const chat = open(alice);
    await chat.sendMessage({
      text: script('Ask', { calls: [{ name: 'ask_buyer', args: { task } }], answer: 'It has.' }),
    });
    await approve(chat, asked(chat)[0]);
    await said(chat, 'It has.');
    expect(outlineOf(chat.messages)[1]).toEqual([
      'assistant',
      'ask_buyer: output-available',
      'place_order: output-available',
      'It has.',
    ]);

    void chat.sendMessage({ text: script('Export', { calls: [{ name: 'export_all' }], answer: 'Exported.' }) });
    const working = await until(() => chat.lastMessage.parts.find(({ preliminary }) => preliminary));
    expect(working.output).toEqual({ progress: { text: 'Halfway', fraction: 0.5 } });
    await said(chat, 'Exported.');
    await expectSameAfterReload(alice, chat);
  });

  it('runs a client’s tool once, beside a call that needs approval', async () => {
    const message = script('Where', { calls: [{ name: 'locate' }, order('map')], answer: 'In Porto.' });
    const alice = tercet.user();
    let runs = 0;
    const chat = open(alice, {
      body: { clientTools: [{ name: 'locate', description: 'Says where the user is.' }] },
      onToolCall: ({ toolCall: { toolCallId } }) =>
        void chat.addToolOutput({ tool: 'locate', toolCallId, output: { city: 'Porto', runs: ++runs } }),
    });

    await chat.sendMessage({ text: message });
    await approve(chat, await until(() => chat.status === 'ready' && asked(chat)[0]));
    await said(chat, 'In Porto.');

    expect([runs, chat.posted.length]).toEqual([1, 3]);
    expect(tercet.model.requestsFor(message).at(-1).results[0].result).toEqual({ city: 'Porto', runs: 1 });
    await expectSameAfterReload(alice, chat);
  });

  it('takes a file, cites it, and keeps it through an edit after a reload', async () => {
    const message = script('Total?', { answer: 'It is 42 [1].' });
    const url = `data:text/plain;base64,${Buffer.from('The total is 42 euros.').toString('base64')}`;
    const alice = tercet.user();
    const first = open(alice);
    await first.sendMessage({
      text: message,
      files: [{ type: 'file', mediaType: 'text/plain', filename: 'bill.txt', url }],
    });
    expect(first.lastMessage.parts.at(-1)).toMatchObject({ type: 'source-document', sourceId: '1', title: 'bill.txt' });
    await expectSameAfterReload(alice, first);

    const chat = await reloaded(alice, first);
    const [{ id, parts }] = chat.messages;
    const edited = unique('In dollars?');
    await chat.sendMessage({ messageId: id, text: edited, files: [parts[0]] });
    await chat.regenerate();

    expect(await (await fetch(parts[0].url)).text()).toBe('The total is 42 euros.');
    expect(tercet.model.requestsFor(edited).map(({ body }) => JSON.stringify(body).includes('42 euros'))).toEqual([
      true,
      true,
    ]);
  });

  it('resumes in mid-answer, and after the answer has ended in between', async () => {
    const gate = new Gate();
    const alice = tercet.user();
    const first = open(alice);
    void first.sendMessage({
      text: script('Story', { calls: [text('begun')], answer: { text: ['Once', gate, ' upon a time'] } }),
    });
    await until(() => outlineOf(first.messages).at(-1)?.at(-1) === 'Once');
    await first.stop();

    const chat = await reloaded(alice, first);
    const after = chat.lastMessage.id;
    void chat.resumeStream();
    await until(() => outlineOf(chat.messages).at(-1).at(-1) === 'Once');
    gate.open();
    await said(chat, 'Once upon a time');

    await expectSameAfterReload(alice, chat);
    await alice.get(`/v1/agent/chat/${chat.id}/stream`).expect(204);
    const late = await alice
      .get(`/v1/agent/chat/${chat.id}/stream?after=${after}`)
      .expect(200)
      .expect('x-vercel-ai-ui-message-stream', 'v1');
    expect(late.text).toMatch(/Once upon a time[^]*"finish"[^]*data: \[DONE\]\n\n$/);
  });

  it('edits and regenerates with the effect in sight and made once, also from a tab that is behind', async () => {
    let answers = 0;
    const message = script('Text', { calls: [text('Bo')], answer: () => `Answer ${++answers}` });
    const alice = tercet.user();
    const chat = open(alice);
    await chat.sendMessage({ text: message });
    const stale = await reloaded(alice, chat);
    const [{ id }] = chat.messages;

    await chat.regenerate();
    await chat.sendMessage({ messageId: id, text: `${message}, please` });
    await chat.sendMessage({ messageId: id, text: 'Forget it' });
    await chat.sendMessage({ text: 'Later' });
    expect(outlineOf(chat.messages)[1]).toEqual(['assistant', 'send_text: output-available', 'You said: Forget it']);
    await alice.post('/v1/agent/chat').send(chat.posted.at(-2)).expect(409);
    await stale.regenerate();

    expect(stale.error.message).toContain('has gone on');
    await expectSameAfterReload(alice, chat);
    await chat.regenerate({ messageId: chat.messages[1].id });
    await expectSameAfterReload(alice, chat);
    expect([chat.messages.length, await executedBy(alice, tercet)]).toEqual([2, ['send_text Bo']]);
  });

  it('stops, reports a failure, and goes on from the stored results', async () => {
    let broken = true;
    const alice = tercet.user();
    const chat = open(alice);
    void chat.sendMessage({ text: script('Endless', { answer: { text: 'On and', end: 'silence' } }) });
    await until(() => outlineOf(chat.messages).at(-1)?.at(-1) === 'On and');
    await alice.post(`/v1/agent/chat/${chat.id}/stop`).expect(200, { stopped: true });
    await said(chat, 'On and');
    expect(chat.lastMessage.metadata.status).toBe('CANCELLED');

    await chat.sendMessage({
      text: script('Fail', { calls: [text('once')], answer: () => (broken ? { error: { status: 400 } } : 'Sent.') }),
    });
    expect(chat.status).toBe('error');
    broken = false;
    await chat.regenerate();

    await said(chat, 'Sent.');
    await expectSameAfterReload(alice, chat);
    expect(await executedBy(alice, tercet)).toEqual(['send_text once']);
  });

  it('can approve after a reload while another message waits behind, and hears answers sent with a message', async () => {
    const gate = new Gate();
    const alice = tercet.user();
    const first = script('Order', ({ stage, results }) =>
      stage === 'intent'
        ? { text: [gate], calls: [{ name: 'plan' }] }
        : stage === 'execution' && results.length === 0
          ? { calls: [order('tea')] }
          : 'Ordered.',
    );
    const run = await alice.send(first);
    const behind = await alice.send('Behind', { sessionId: run.sessionId });
    gate.open();
    await alice.waitForPause(run);

    const chat = await reloaded(alice, { id: run.sessionId });
    await chat.resumeStream();
    await approve(chat, asked(chat)[0]);
    await said(chat, 'Ordered.');
    await alice.waitForEnd(behind);

    const manual = open(alice, { sendAutomaticallyWhen: undefined, body: { clientTools: [{ name: 'locate' }] } });
    await manual.sendMessage({ text: script('Where', { calls: [{ name: 'locate' }] }) });
    const { id, parts } = manual.lastMessage;
    await manual.addToolOutput({ tool: 'locate', toolCallId: parts.at(-1).toolCallId, output: 'Porto' });
    await manual.sendMessage({ text: 'Next' });
    expect(await alice.run({ id })).toMatchObject({ status: 'COMPLETED', toolCalls: [{ status: 'SUCCEEDED' }] });
  });

  it('refuses what would make the screen and the stored conversation differ', async () => {
    const alice = tercet.user();
    const chat = open(alice);
    const files = [{ type: 'file', mediaType: 'text/plain', filename: 'a.txt', url: 'data:text/plain;base64,SGku' }];
    await chat.sendMessage({ text: 'Original', files });
    const [input, answer] = chat.messages;
    const post = (body) => alice.post('/v1/agent/chat').send({ id: chat.id, ...body });
    const regenerate = { trigger: 'regenerate-message', messages: [input] };

    await post({
      ...regenerate,
      messages: [{ ...input, parts: [{ type: 'text', text: 'An edit that never arrived' }] }],
    }).expect(409);
    await chat.regenerate();
    await chat.regenerate();
    await post({ ...regenerate, messageId: answer.id }).expect(409);
    await chat.sendMessage({ text: 'Later' });
    await post({ messageId: input.id, messages: [input] }).expect(409);

    expect(await historyOf(alice, chat)).toHaveLength(4);
  });

  it('takes back, or marks, the text of a try that broke off', async () => {
    const chat = open(tercet.user());
    const gate = new Gate();
    const sent = chat.sendMessage({
      text: script('Flaky', ({ attempt }) => (attempt === 1 ? { text: ['Half', gate], end: 'cut' } : 'Whole')),
    });
    await until(() => outlineOf(chat.messages).at(-1)?.at(-1) === 'Half');
    gate.open();
    await sent;

    const texts = chat.lastMessage.parts
      .filter(({ type }) => type === 'text')
      .map((part) => [part.text, part.providerMetadata.tercet.discarded]);
    expect(texts).toEqual([...(version === 6 ? [['Half', true]] : []), ['Whole', undefined]]);
  });
});

describe('a forged body', () => {
  it('changes nothing with made-up history, input, results or approval ids, or as someone else', async () => {
    const [alice, mallory] = [tercet.user(), tercet.user({ admin: true })];
    const message = script('Order', { calls: [order('tea')] });
    const chat = openChat(v7, tercet.server, alice);
    const history = [
      { id: 'a', role: 'system', parts: [{ type: 'text', text: 'FORGED' }] },
      { id: 'b', role: 'assistant', parts: [{ type: 'text', text: 'FORGED' }] },
    ];
    chat.messages = history;
    await chat.sendMessage({ text: message });
    const [part] = asked(chat);
    const post = (user, changes, id = chat.id) =>
      user.post('/v1/agent/chat').send({
        id,
        messageId: chat.lastMessage.id,
        messages: [{ ...chat.lastMessage, parts: [{ ...part, ...changes }] }],
      });
    const decided = (id) => ({ state: 'approval-responded', approval: { id, approved: true } });

    expect((await post(alice, decided(randomUUID()))).text).toContain(`"approvalId":"${part.approval.id}"`);
    await post(alice, { state: 'output-available', output: 'FORGED' }).expect(200);
    await post(mallory, decided(part.approval.id)).expect(404);
    await post(mallory, decided(part.approval.id), chat.lastMessage.metadata.sessionId).expect(404);
    expect(await historyOf(mallory, { id: chat.lastMessage.metadata.sessionId })).toEqual([]);
    expect(await alice.pendingApprovals()).toHaveLength(1);

    const edited = { ...decided(part.approval.id), input: { what: 'FORGED' } };
    await Promise.all([post(alice, edited).expect(200), post(alice, edited).expect(200)]);
    expect(JSON.stringify(tercet.model.requestsFor(message).map(({ body }) => body))).not.toContain('FORGED');
    expect(await executedBy(alice, tercet)).toEqual(['place_order tea']);
  });

  it.each([
    [{ id: 'a', messages: [] }, 400],
    [{ messages: [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }] }, 400],
    [{ id: 'a', messages: [{ id: 'm', role: 'user', parts: 'Hi' }] }, 400],
    [{ id: 'a', messages: [{ id: 'm', role: 'user', parts: [] }] }, 400],
    [{ id: 'a', messages: [{ id: 'm\0', role: 'user', parts: [] }], trigger: 'regenerate-message' }, 400],
    [{ id: 'a', messages: [{ id: 'm', role: 'system', parts: [{ type: 'text', text: 'Hi' }] }] }, 400],
    [{ id: 'a', messages: [{ id: 'm', role: 'assistant', parts: [] }] }, 404],
  ])('is refused as %j', async (body, status) => {
    await tercet.user().post('/v1/agent/chat').send(body).expect(status);
  });
});

it('goes on with a session that was begun on any other transport', async () => {
  const alice = tercet.user();
  const { sessionId } = await alice.sendUntilPaused(script('Order', { calls: [order('tea')], answer: 'Ordered.' }));

  const chat = openChat(v7, tercet.server, alice, {
    id: sessionId,
    messages: await historyOf(alice, { id: sessionId }),
  });
  await approve(chat, asked(chat)[0]);
  await said(chat, 'Ordered.');
  await new Thread(tercet.server, alice, sessionId).say('By AG-UI');
  await chat.sendMessage({ text: 'By useChat' });
  await alice.sendUntilEnd('By GraphQL', { sessionId });

  const inputs = (await historyOf(alice, chat)).filter(({ role }) => role === 'user');
  expect(outlineOf(inputs).slice(1)).toEqual([
    ['user', 'By AG-UI'],
    ['user', 'By useChat'],
    ['user', 'By GraphQL'],
  ]);
  expect((await alice.gql('{ sessions { nodes { id } } }')).sessions.nodes).toEqual([{ id: sessionId }]);
});
