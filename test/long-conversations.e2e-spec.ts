import { afterEach, describe, expect, it } from '@jest/globals';
import { Gate, until, useTercet } from './support/index.js';
import { Thread } from './support/thread.js';

const configWith = (limits) => `export default {
  limits: ${JSON.stringify(limits)},
  tools: [{
    name: 'read', description: 'Reads a page.', effect: 'read',
    input: { type: 'object', properties: { chars: { type: 'number' } } },
    execute: ({ chars }) => ({ page: 'x'.repeat(chars) }),
  }],
}`;
const read = (chars) => ({ name: 'read', args: { chars } });
const sentIn = (request) => JSON.stringify(request.body.messages);
const isSummaryOf = (word) => (request) => request.stage === 'summary' && sentIn(request).includes(word);

/** Sends the texts to one session, a few at a time, and returns the last run once it has ended. */
async function converse(user, texts, { sessionId, atOnce = 10 } = {}) {
  let run;
  for (const [index, text] of texts.entries()) {
    run = await user.send(text, { sessionId: run?.sessionId ?? sessionId });
    if ((index + 1) % atOnce === 0) await user.waitForEnd(run);
  }
  return user.waitForEnd(run);
}

const numbered = (word, count, chars) =>
  Array.from({ length: count }, (_, at) => `${word} ${at + 1}.`.padEnd(chars, 'a'));

describe('with a window of 8,000 tokens', () => {
  const tercet = useTercet({ provider: { contextTokens: 8000 }, config: configWith({ contextTokens: 8000 }) });
  const summaryOf = async (id) => (await tercet.sql('SELECT * FROM tercet.summary WHERE "sessionId" = $1', [id]))[0];

  it('holds a session of 1,000 turns, and summarizes each older turn once', async () => {
    tercet.model.when('Marathon', { answer: 'Noted.' });
    tercet.model.when(isSummaryOf('Marathon'), () => 'The user counts miles.');

    const { sessionId } = await converse(tercet.user(), numbered('Marathon', 1000, 100));

    const statuses = 'SELECT status, count(*)::int FROM tercet.run WHERE "sessionId" = $1 GROUP BY 1';
    expect(await tercet.sql(statuses, [sessionId])).toEqual([{ status: 'COMPLETED', count: 1000 }]);
    expect(tercet.model.refusals).toEqual([]);

    const summaries = tercet.model.requestsFor(isSummaryOf('Marathon'));
    const folded = summaries.flatMap((request) => [...sentIn(request).matchAll(/Marathon (\d+)/g)].map(([, n]) => +n));
    expect(folded).toEqual(folded.map((_, at) => at + 1));
    expect(folded.length).toBeGreaterThan(900);
    expect(summaries.slice(1).every((request) => sentIn(request).includes('counts miles'))).toBe(true);

    const requests = tercet.model.requestsFor('Marathon').map(sentIn);
    expect(requests.at(-1)).toMatch(/<summary>.*counts miles.*Marathon 999\..*Marathon 1000\./);
    const newPrefixes = requests.filter((sent, at) => at > 0 && !sent.startsWith(requests[at - 1].slice(0, -1)));
    expect(newPrefixes.length).toBeLessThan(60);
  }, 240_000);

  it('never parts a call from its result at the cut, and changes no stored message', async () => {
    const alice = tercet.user();
    tercet.model.when('Fetch', { calls: [read(1500), read(1400)], answer: 'Read.' });
    const { sessionId } = await converse(alice, numbered('Fetch', 2, 20));
    const before = (await alice.session(sessionId)).messages.nodes;

    const run = await converse(alice, numbered('Fetch more', 10, 20), { sessionId });
    await until(() => summaryOf(sessionId));

    expect(run.status).toBe('COMPLETED');
    expect(tercet.model.refusals).toEqual([]);
    const execution = tercet.model.requestsFor('Fetch').findLast(({ stage }) => stage === 'execution');
    expect(sentIn(execution)).not.toContain('Fetch 1.');
    expect(execution.body.messages.filter(({ role }) => role === 'tool').length).toBeGreaterThan(0);
    expect((await alice.session(sessionId)).messages.nodes.slice(0, before.length)).toEqual(before);

    await alice.deleteSession(sessionId);
    expect(await summaryOf(sessionId)).toBeUndefined();
  });

  it('answers while a summary hangs, and makes it after the worker that began it was killed', async () => {
    const alice = tercet.user();
    const gate = new Gate();
    tercet.model.when('Patience', { answer: 'Noted.' });
    tercet.model.when(isSummaryOf('Patience'), () => ({ text: [gate, 'The user waits.'] }));

    const run = await converse(alice, numbered('Patience', 12, 2500));
    await gate.reached;
    expect(run.status).toBe('COMPLETED');
    expect(sentIn(tercet.model.requestsFor('Patience 12.')[0])).toMatch(/left out.*Patience 11\./);

    await tercet.server.kill();
    gate.open();
    await tercet.server.start();
    expect(await until(() => summaryOf(run.sessionId))).toMatchObject({ text: 'The user waits.' });
  });

  it('brings nothing of a deleted thread into a new one of the same name, though its summary was under way', async () => {
    const alice = tercet.user();
    const gate = new Gate();
    tercet.model.when('Secret', { answer: 'Noted.' });
    tercet.model.when('Afresh', { answer: 'Hello.' });
    tercet.model.when(isSummaryOf('Secret'), () => ({ text: [gate, 'The user has a secret.'] }));
    const old = new Thread(tercet.server, alice);
    await old.say('Secret');
    const { sessionId } = old.run;
    await converse(alice, numbered('Secret', 12, 2500), { sessionId });
    await gate.reached;

    await alice.deleteSession(sessionId);
    const fresh = new Thread(tercet.server, alice, old.id);
    await fresh.say('Afresh');
    gate.open();
    await until(() => tercet.server.logs.some((line) => line.sessionId === sessionId && line.through));
    await fresh.say('Afresh again');

    expect(await summaryOf(sessionId)).toBeUndefined();
    expect(sentIn(tercet.model.requestsFor('Afresh again')[0])).not.toMatch(/secret/i);
  });

  it('tries a failed summary again after a later turn', async () => {
    const alice = tercet.user();
    tercet.model.when(isSummaryOf('Again'), () => ({ error: { status: 400 } }));
    const { sessionId } = await converse(alice, numbered('Again', 10, 1000));
    await until(() => tercet.server.logs.some((line) => line.sessionId === sessionId && line.level === 'warn'));

    tercet.model.when(isSummaryOf('Again'), () => 'Long. '.repeat(5000));
    const summary = await until(async () => (await alice.sendUntilEnd('Go on', { sessionId })) && summaryOf(sessionId));

    expect(summary.text.length).toBeLessThan(4000);
  });

  it("shortens the run's own results when they are what does not fit", async () => {
    const alice = tercet.user();
    tercet.model.when('Read all', { calls: [[read(15_000), read(15_000), read(15_000)], [read(10)]], answer: 'Read.' });
    const { sessionId } = await alice.sendUntilEnd('My name is Alice');

    const run = await alice.sendUntilEnd('Read all', { sessionId });

    expect(run).toMatchObject({ status: 'COMPLETED', answer: { text: 'Read.' } });
    expect(run.toolCalls[0].card.data.page).toHaveLength(15_000);
    const answering = tercet.model.requestsFor('Read all').at(-1);
    expect(answering.results.map(({ result }) => Object.keys(result)[0])).toEqual([
      ...Array(3).fill('shortenedFromCharacters'),
      'page',
    ]);
    expect(sentIn(answering)).toContain('My name is Alice');
    expect(tercet.model.refusals).toEqual([]);
  });

  it('fails a message that alone is too large without asking the model, and goes on with its beginning', async () => {
    const alice = tercet.user();
    const run = await alice.sendUntilEnd('War and Peace. '.repeat(3000));

    expect(run.error).toEqual({ code: 'CONTEXT_TOO_LARGE', message: expect.stringContaining('contextTokens') });
    expect(tercet.model.requestsFor('War and Peace')).toEqual([]);

    expect((await alice.sendUntilEnd('What was that?', { sessionId: run.sessionId })).status).toBe('COMPLETED');
    expect(sentIn(tercet.model.requestsFor('What was that?')[0])).toMatch(/War and Peace.*shortened from 4\d{4}/);
  });
});

describe('with the default settings', () => {
  // Copied turns have no events, so they must be gone before the logs are checked.
  const copied = [];
  afterEach(() => Promise.all(copied.splice(0).map((remove) => remove())));
  const tercet = useTercet({ config: configWith({}) });

  /** One real turn, and copies of its rows with the number in their text counted up. */
  async function sessionOf(user, word, turns, chars) {
    const { sessionId } = await converse(user, numbered(word, 1, chars));
    copied.push(() => user.deleteSession(sessionId));
    const copy = (table, changes = '') =>
      tercet.sql(
        `INSERT INTO tercet.${table} SELECT copy.* FROM tercet.${table} first, generate_series(2, $2) n,
          jsonb_populate_record(first, jsonb_build_object('id', gen_random_uuid(), 'turn', n ${changes})) copy
        WHERE first."sessionId" = $1`,
        [sessionId, turns],
      );
    await copy('run');
    await copy('message', `, 'text', replace(first.text, ' 1.', ' ' || n || '.')`);
    await tercet.sql('UPDATE tercet.session SET turns = $2 WHERE id = $1', [sessionId, turns]);
    return sessionId;
  }

  it('sends 100 turns of 1,000 characters whole', async () => {
    const alice = tercet.user();
    const sessionId = await sessionOf(alice, 'Century', 99, 1000);

    await converse(alice, numbered('Century', 101, 1000).slice(99), { sessionId });

    expect(tercet.model.requestsFor('Century 101.')[0].body.messages).toHaveLength(202);
    expect(tercet.model.requestsFor(isSummaryOf('Century'))).toEqual([]);
  });

  it('sends no more than 200 turns, however short, and summarizes the rest when it can', async () => {
    const alice = tercet.user();
    const gate = new Gate();
    tercet.model.when(isSummaryOf('Tiny'), () => ({ text: [gate, 'The user is brief.'] }));
    const sessionId = await sessionOf(alice, 'Tiny', 999, 0);

    await alice.sendUntilEnd('Tiny 1000.', { sessionId });
    expect(tercet.model.requestsFor('Tiny 1000.')[0].body.messages.length).toBeLessThanOrEqual(402);

    gate.open();
    await until(async () => (await tercet.sql('SELECT FROM tercet.summary WHERE through = 950'))[0]);
    await alice.sendUntilEnd('Still there?', { sessionId });
    expect(sentIn(tercet.model.requestsFor('Still there?')[0])).toMatch(/is brief\.[^T]*Tiny 951\./);
  });

  it('gets by with a provider whose window is smaller than it was told', async () => {
    const tooLong = { error: { status: 400, code: 'context_length_exceeded' } };
    tercet.model.when('Narrow', (request) => (sentIn(request).length > 9000 ? tooLong : 'Noted.'));

    const { sessionId } = await converse(tercet.user(), numbered('Narrow', 18, 1000), { atOnce: 1 });

    const failed = `SELECT FROM tercet.run WHERE "sessionId" = $1 AND status <> 'COMPLETED'`;
    expect(await tercet.sql(failed, [sessionId])).toEqual([]);
    expect(tercet.model.requestsFor('Narrow').length).toBeGreaterThan(18);
  });

  it('tries only once more when the provider says that the context is too large', async () => {
    const alice = tercet.user();
    tercet.model.when('Hopeless', () => ({ error: { status: 400, code: 'context_length_exceeded' } }));
    const { sessionId } = await converse(alice, numbered('Before', 4, 1000));

    expect((await alice.sendUntilEnd('Hopeless', { sessionId })).error.code).toBe('CONTEXT_TOO_LARGE');
    expect(tercet.model.requestsFor('Hopeless')).toHaveLength(2);
  });
});
