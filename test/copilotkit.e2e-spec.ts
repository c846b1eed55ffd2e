import { randomUUID } from 'node:crypto';
import { CopilotKitCore } from '@copilotkit/core';
import { expect, it } from '@jest/globals';
import { z } from 'zod';
import { createEvent } from './support/calls.js';
import { Gate, needs, until, useTercet } from './support/index.js';
import { tone } from './support/media.js';
import { said } from './support/thread.js';

const tercet = useTercet({ env: { TERCET_ASR_COMMAND: 'echo Heard you' } });

// CopilotKit contacts its runtime only in a browser.
globalThis.window = { location: { origin: 'http://localhost' } };

/** A fresh page on this thread. */
async function openPage(user, threadId = randomUUID(), tools = []) {
  const core = new CopilotKitCore({
    runtimeUrl: `${tercet.server.url}/v1/copilotkit`,
    headers: { authorization: `Bearer ${user.token}` },
    tools,
  });
  const errors = [];
  core.subscribe({ onError: ({ error }) => void errors.push(error) });
  const agent = await until(() => core.getAgent('default'));
  agent.threadId = threadId;
  const say = (text) => {
    agent.addMessage(said(text));
    return core.runAgent({ agent });
  };
  return {
    core,
    agent,
    errors,
    say,
    threadId,
    shows: (text) => agent.messages.some(({ content }) => content === text),
  };
}

it('completes an approval with a reload in the middle, and shows the card', async () => {
  const alice = tercet.user();
  tercet.model.when('Lunch', { calls: [createEvent()], answer: 'Booked.' });
  const first = await openPage(alice);
  await first.core.connectAgent({ agent: first.agent });
  await first.say('Lunch');

  const { core, agent, errors } = await openPage(alice, first.threadId);
  await core.connectAgent({ agent });
  expect(agent.messages).toEqual(first.agent.messages);
  expect(agent.pendingInterrupts).toEqual(first.agent.pendingInterrupts);

  // As its interrupt hook does.
  const [{ id, toolCallId }] = agent.pendingInterrupts;
  agent.addMessage({ id: randomUUID(), role: 'tool', toolCallId, content: '{"approved":true}' });
  await core.runAgent({ agent, resume: [{ interruptId: id, status: 'resolved', payload: { approved: true } }] });

  const results = agent.messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.parse(content));
  expect(results).toMatchObject([{ type: 'calendar_card.v1', data: { title: 'Lunch with Bo' } }]);
  expect(agent.messages.at(-1).content).toBe('Booked.');
  expect(await alice.calendar()).toHaveLength(1);
  expect([...first.errors, ...errors]).toEqual([]);
});

it('joins an answer in its middle after a reload, and can stop it', async () => {
  const [alice, more, never] = [tercet.user(), new Gate(), new Gate()];
  tercet.model.when('Story', { answer: { text: ['Once ', more, 'upon', never, ' a time'] } });
  const first = await openPage(alice);
  const running = first.say('Story');
  await until(() => first.shows('Once '));

  const second = await openPage(alice, first.threadId);
  const connected = second.core.connectAgent({ agent: second.agent });
  await until(() => second.shows('Once '));
  more.open();
  await until(() => second.shows('Once upon'));
  second.core.stopAgent({ agent: second.agent });
  await Promise.all([running, connected]);

  const [{ id }] = (await alice.gql('{ sessions { nodes { id } } }')).sessions.nodes;
  expect((await alice.session(id)).activeRun).toBeNull();
  expect(second.agent.messages.map(({ content }) => content)).toEqual(['Story', 'Once upon']);
  expect(first.agent.messages).toEqual(second.agent.messages);
  expect([...first.errors, ...second.errors]).toEqual([]);
});

it("runs the page's own tool once, and answers from its result", async () => {
  const opened = [];
  const handler = async ({ screen }) => ({ opened: opened.push(screen) });
  const tool = {
    name: 'open_screen',
    description: 'Opens a screen.',
    parameters: z.object({ screen: z.string() }),
    handler,
  };
  tercet.model.when('Basket', {
    calls: [{ name: 'open_screen', args: { screen: 'basket' } }],
    answer: ({ results }) => JSON.stringify(results[0].result),
  });
  const page = await openPage(tercet.user(), undefined, [tool]);
  await page.say('Basket');

  expect(opened).toEqual(['basket']);
  expect(page.agent.messages.at(-1).content).toBe('{"opened":1}');
  expect(page.errors).toEqual([]);
});

it('knows one agent, and stops nothing on a thread that is not under way', async () => {
  const alice = tercet.user();

  await alice.post('/v1/copilotkit/agent/other/run').send({}).expect(404);
  await alice.post('/v1/copilotkit/agent/default/stop/unknown').expect(200, { stopped: false });
});

needs('ffmpeg').it('transcribes a recording', async () => {
  const audio = await tone('webm');
  const { body } = await tercet
    .user()
    .post('/v1/copilotkit/transcribe')
    .attach('audio', audio, { filename: 'recording.webm', contentType: 'audio/webm' })
    .expect(200);

  expect(body).toEqual({ text: expect.stringContaining('Heard you'), size: audio.length, type: 'audio/webm' });
});
