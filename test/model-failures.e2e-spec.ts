import { describe, expect, it } from '@jest/globals';
import { createEvent, listEvents, outline, textsOf, until, useTercet } from './support/index.js';

const endings = (events) => outline(events).filter((line) => /^RUN_(FINISHED|ERROR)/.test(line));

describe('a provider that fails', () => {
  const tercet = useTercet({
    provider: { apiKey: 'sk-the-right-key' },
    config: `export default {
      limits: { runModelCalls: 5, runTokens: 50000 },
      stages: { intent: { retries: 1, fallbacks: [{ model: 'spare', retries: 0 }] }, organization: { retries: 0 } },
    }`,
  });

  it.each([
    ['before its stream', { error: { status: 503 } }, 0],
    ['in the middle of its stream', { text: ['Half ', 'an ans'], end: 'cut' }, 1],
  ])('is asked again when it fails %s, and only the whole answer is kept', async (when, failure, discarded) => {
    const alice = tercet.user();
    tercet.model.when(when, ({ attempt }) => (attempt === 1 ? failure : 'A whole answer.'));

    const run = await alice.sendUntilEnd(`Fail ${when}`);
    const events = await alice.events(run);

    expect(endings(events)).toEqual(['RUN_FINISHED SUCCESS']);
    expect(events.filter((event) => event.discarded)).toHaveLength(discarded);
    expect([...textsOf(events)]).toEqual([[run.answer.id, 'A whole answer.']]);
    expect((await alice.session(run.sessionId)).messages.nodes).toHaveLength(2);
  });

  it("is replaced by the stage's fallback, which the run's usage names", async () => {
    tercet.model.when('Stand in', ({ model }) => (model === 'spare' ? 'Here.' : { text: 'Ha', end: 'cut' }));

    const run = await tercet.user().sendUntilEnd('Stand in');

    expect(run).toMatchObject({ answer: { text: 'Here.' }, usage: [{ stage: 'INTENT', model: 'spare' }] });
  });

  it('ends the run with one error when every try fails, and leaves no half message', async () => {
    const alice = tercet.user();
    tercet.model.when('Doomed', () => ({ text: 'Half', end: 'cut' }));

    const run = await alice.sendUntilEnd('Doomed');
    const events = await alice.events(run);

    expect(run.error).toEqual({ code: 'MODEL_FAILED', message: expect.stringMatching(/intent.*"scripted".*"spare"/) });
    expect(endings(events)).toEqual(['RUN_ERROR']);
    expect(textsOf(events).size).toBe(0);
    expect(tercet.model.requestsFor('Doomed')).toHaveLength(3);

    await alice.sendUntilEnd('Next', { sessionId: run.sessionId });
    expect(JSON.stringify(tercet.model.requestsFor('Next')[0].body)).not.toContain('Half');
  });

  it('gets its key into no run, event or log by quoting it', async () => {
    const alice = tercet.user();
    tercet.model.when('Quote', ({ headers }) => ({ error: { status: 400, message: `No: ${headers.authorization}` } }));

    const run = await alice.sendUntilEnd('Quote');

    expect(run.error.message).toContain('No: Bearer [hidden]');
    expect(JSON.stringify([run, await alice.events(run), tercet.server.output])).not.toContain('sk-the-right-key');
  });

  it('still answers at the limit of model calls, knowing what was done and what was not', async () => {
    const calls = Array.from({ length: 9 }, (_, day) => [{ ...listEvents, args: { query: `day ${day}` } }]);
    tercet.model.when('Forever', { plan: ['Never ends'], calls, answer: 'Not all.' });

    const run = await tercet.user().sendUntilEnd('Forever');

    expect(run).toMatchObject({
      status: 'COMPLETED',
      answer: { text: 'Not all.' },
      todos: [{ status: 'UNCONFIRMED' }],
    });
    const requests = tercet.model.requestsFor('Forever');
    expect(requests).toHaveLength(5);
    expect(requests[4].results).toHaveLength(3);
    expect(requests[4].body.messages.at(-1).content).toMatch(/Never ends.*limit of model calls/s);
  });

  it('fails at the limit of tokens, and a retry goes on without repeating the work', async () => {
    const alice = tercet.user();
    const usage = { inputTokens: 49_000, outputTokens: 1000 };
    tercet.model.when('Costly', { plan: ['Book it'], answer: 'Booked.' });
    tercet.model.when('Costly', ({ stage, results }) =>
      stage === 'execution' && results.length === 0 ? { calls: [createEvent()], usage } : undefined,
    );

    const paused = await alice.sendUntilPaused('Costly');
    await alice.approve(paused);
    const failed = await alice.waitForEnd(paused);
    expect(failed.error).toEqual({ code: 'LIMIT_REACHED', message: expect.stringContaining('limits.runTokens') });

    await alice.retry(failed);
    expect((await alice.waitForEnd(failed)).answer.text).toBe('Booked.');
    expect(await alice.calendar()).toHaveLength(1);
  });
});

describe('a run with one stage and little time', () => {
  const tercet = useTercet({
    config: `export default {
      limits: { runWorkingMs: 4000, runModelCalls: 2 },
      stages: { intent: { enabled: false }, organization: { enabled: false } },
    }`,
  });

  it('stops a reply that never ends, and does not count the wait for an approval', async () => {
    const alice = tercet.user();
    tercet.model.when('Book', { calls: [createEvent()], answer: 'Booked.' });
    tercet.model.when('Ramble', () => ({ text: Array(10_000).fill('on '), paceMs: 50 }));

    const paused = await alice.sendUntilPaused('Book');
    const run = await alice.sendUntilEnd('Ramble');
    expect(run.error).toEqual({ code: 'LIMIT_REACHED', message: expect.stringContaining('limits.runWorkingMs') });
    await until(() => tercet.model.requestsFor('Ramble')[0].closed);

    await alice.approve(paused);
    expect((await alice.waitForEnd(paused)).answer.text).toBe('Booked.');
    expect(tercet.model.requestsFor('Book').at(-1)).toMatchObject({ functions: [], results: [expect.anything()] });
  });
});
