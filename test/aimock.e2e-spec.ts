import { LLMock } from '@copilotkit/aimock';
import { expect, it } from '@jest/globals';
import { APIS } from './support/chat.js';
import { atFileEnd, startServer } from './support/index.js';

const offering = (name) => (request) => request.tools?.some((tool) => tool.function.name === name) ?? false;
const call = (name, args) => ({ name, arguments: JSON.stringify(args) });

it.each(APIS)('takes an approval from request to answer on %s, against a server that others wrote', async (api) => {
  const provider = new LLMock({ host: '127.0.0.1', port: 0, chunkSize: 5 }).addFixtures([
    { match: { predicate: offering('plan') }, response: { toolCalls: [call('plan', { todos: ['Book lunch'] })] } },
    {
      match: { predicate: offering('create_calendar_event') },
      response: {
        toolCalls: [
          call('create_calendar_event', { title: 'Lunch with Bo 🥗', start: '2027-01-15T12:00' }),
          call('update_todos', { updates: [{ id: '1', status: 'completed' }] }),
        ],
      },
    },
    { match: { userMessage: '"status":"SUCCEEDED"' }, response: { content: 'Lunch is booked 🥗', reasoning: 'Hm.' } },
  ]);
  await provider.start();
  atFileEnd(() => provider.stop());
  const server = await startServer({
    env: { OPENAI_BASE_URL: `${provider.url}/v1`, TERCET_MODEL: 'gpt-5', TERCET_MODEL_API: api },
  });
  const alice = server.user();

  const paused = await alice.sendUntilPaused('Lunch with Bo on 15 January at noon', { timeZone: 'Asia/Seoul' });
  await alice.approve(paused);
  const run = await alice.waitForEnd(paused);

  expect(run).toMatchObject({ answer: { text: 'Lunch is booked 🥗' }, todos: [{ status: 'COMPLETED' }] });
  expect(run.usage.map(({ stage, modelCalls }) => [stage, modelCalls])).toEqual([
    ['INTENT', 1],
    ['EXECUTION', 1],
    ['ORGANIZATION', 1],
  ]);
  expect(await alice.calendar()).toMatchObject([{ title: 'Lunch with Bo 🥗', startAt: '2027-01-15T03:00:00.000Z' }]);
});
