import { describe, expect, it } from '@jest/globals';
import { APIS } from './support/chat.js';
import { createEvent, listEvents, useTercet } from './support/index.js';

describe('the three APIs', () => {
  const tercet = useTercet();

  /** Every reply has signed reasoning. Execution looks, and then books. */
  function script(message) {
    tercet.model.when(message, { calls: [[listEvents], [createEvent()]], answer: 'Booked.' });
    tercet.model.when(message, ({ stage, results }) =>
      stage === 'execution' && results.length === 0 ? { reasoning: 'Look first.', calls: [listEvents] } : undefined,
    );
  }

  it('take one session in turn, each through a tool, an approval and a message typed in place of one', async () => {
    let sessionId;
    let userId;
    for (const api of [...APIS, 'chat']) {
      await tercet.server.restart({ env: { TERCET_MODEL_API: api } });
      const alice = tercet.user(userId ? { userId } : {});
      userId = alice.id;
      const before = tercet.model.requests.length;
      script(`Book on ${api}`);

      ({ sessionId } = await alice.sendUntilPaused(`Book on ${api}`, { sessionId }));
      const paused = await alice.sendUntilPaused(`Book on ${api}, I said`, { sessionId });
      await alice.approve(paused);
      const run = await alice.waitForEnd(paused);

      expect(run).toMatchObject({ status: 'COMPLETED', answer: { text: 'Booked.' } });
      expect(run.toolCalls.at(-1)).toMatchObject({ name: 'create_calendar_event', status: 'SUCCEEDED' });
      expect(run.usage.map(({ stage }) => stage)).toEqual(['INTENT', 'EXECUTION', 'ORGANIZATION']);
      expect(run.usage.every(({ inputTokens, outputTokens }) => inputTokens > 0 && outputTokens > 0)).toBe(true);
      const requests = tercet.model.requests.slice(before);
      expect(new Set(requests.map((request) => request.api))).toEqual(new Set([api]));
      expect(JSON.stringify(requests.map(({ sent }) => sent))).toMatch(
        /reasoning_content|"signature"|"encrypted_content"/,
      );
    }
    expect(tercet.model.refusals).toEqual([]);
  }, 300_000);
});

describe('a fallback on another API', () => {
  const tercet = useTercet({
    config: `export default { stages: {
      execution: { api: 'responses', retries: 0, fallbacks: [{ model: 'spare', api: 'anthropic' }] },
    } }`,
    env: { OPENAI_API_KEY: 'for-openai', ANTHROPIC_API_KEY: 'for-anthropic' },
  });

  it('takes over in the middle of a series of calls, with its own key', async () => {
    tercet.model.when('Look', { calls: [[listEvents], [{ ...listEvents, args: { from: '2027-01-01' } }]] });
    tercet.model.when('Look', ({ api, results }) => {
      if (api !== 'responses') return undefined;
      return results.length === 0 ? { reasoning: 'Hm.', calls: [listEvents] } : { error: { status: 503 } };
    });

    const run = await tercet.user().sendUntilEnd('Look');

    expect(run.status).toBe('COMPLETED');
    expect(run.usage.filter(({ stage }) => stage === 'EXECUTION').map(({ model }) => model)).toEqual([
      'scripted',
      'spare',
    ]);
    const keys = tercet.model.requests.map(({ api, headers }) => `${api} ${headers.authorization}`);
    expect(new Set(keys)).toEqual(
      new Set(['chat Bearer for-openai', 'responses Bearer for-openai', 'anthropic Bearer for-anthropic']),
    );
  });
});
