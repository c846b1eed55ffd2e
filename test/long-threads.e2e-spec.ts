import { beforeEach, expect, it } from '@jest/globals';
import { createEvent, Gate, useTercet } from './support/index.js';
import { said, Thread } from './support/thread.js';

const tercet = useTercet({ config: 'export default { limits: { snapshotTurns: 3, snapshotBytes: 50_000 } }' });
const asked = (messages) => messages.filter(({ role }) => role === 'user').map(({ content }) => content.trim());

beforeEach(() => {
  tercet.model.when('Turn', { answer: 'Noted.' });
});

async function threadOf(count: number, chars = 0) {
  const thread = new Thread(tercet.server, tercet.user());
  for (let turn = 1; turn <= count; turn++) await thread.say(`Turn ${turn}`.padEnd(chars, '.'));
  return thread;
}

it('shows the newest turns on a reload, and on a resume', async () => {
  tercet.model.when('Book', { calls: [createEvent()], answer: 'Booked.' });
  const thread = await threadOf(4);
  expect(asked(await thread.reloaded())).toEqual(['Turn 2', 'Turn 3', 'Turn 4']);

  await thread.say('Book');
  expect((await thread.resolve({ approved: true })).outcome).toEqual({ type: 'success' });

  expect(asked(thread.agent.messages)).toEqual(['Turn 3', 'Turn 4', 'Book']);
  expect(await thread.user.calendar()).toHaveLength(1);
});

it('shows fewer turns where they are large', async () => {
  expect(asked(await (await threadOf(3, 30_000)).reloaded()).map((text) => text.slice(0, 6))).toEqual([
    'Turn 2',
    'Turn 3',
  ]);
});

it('does not run a message again that is older than the snapshot', async () => {
  const thread = await threadOf(5);
  const [{ id, content }] = thread.agent.messages;

  expect((await thread.post({ messages: [said(content, id)] })).outcome).toEqual({ type: 'success' });
  expect(asked(await thread.reloaded()).at(-1)).toBe('Turn 5');
});

it('shows an unfinished run however many wait behind it', async () => {
  const gate = new Gate();
  tercet.model.when('Slow', { answer: { text: [gate, 'Done.'] } });
  const thread = await threadOf(1);
  const { sessionId } = thread.run;
  await thread.user.send('Slow', { sessionId });
  await gate.reached;
  for (const text of ['Turn 3', 'Turn 4', 'Turn 5']) await thread.user.send(text, { sessionId });

  const stream = await thread.open({}, '/v1/copilotkit/agent/default/connect');
  const { messages } = await stream.waitFor('MESSAGES_SNAPSHOT');
  gate.open();
  await stream.end();

  expect(asked(messages)).toEqual(['Slow', 'Turn 3', 'Turn 4', 'Turn 5']);
});
