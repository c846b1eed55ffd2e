import { once } from 'node:events';
import { createServer } from 'node:http';
import { randomUUID } from 'node:crypto';
import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { fitting } from './support/card-schemas.js';
import { atFileEnd, until, useTercet } from './support/index.js';
import { perform } from './support/tool-calls.js';

// Each press is reported to the test's server, whose reply says how it goes on.
const config = `
  import { card, ToolError } from 'tercet';

  const counter = (name, effect, more) => ({
    name, effect, description: 'Has a button.', input: { type: 'object' }, approval: 'never', ...more,
    execute: () => card({
      type: 'switch.v1', data: { on: false }, text: 'Off.',
      actions: [{ key: 'flip', label: 'Flip' }, { key: 'help', label: 'Help', url: '/help' }],
    }),
    actions: {
      hidden: () => 'Not on the card.',
      async flip(shown, { db, idempotencyKey, signal }) {
        if (effect !== 'read') await db?.query('INSERT INTO flip VALUES ($1)', [idempotencyKey]);
        const reply = await (await fetch(process.env.HOOK + idempotencyKey, { signal })).text();
        if (reply === 'refuse') throw new ToolError('It is stuck.');
        if (reply === 'break') throw new Error('A secret.');
        return { ...shown, data: { on: true }, text: 'On.' };
      },
    },
  });
  export default {
    tools: [
      counter('read', 'read'), counter('database', 'database'), counter('external', 'external'),
      counter('idempotent', 'external', { idempotent: true }),
      counter('brief', 'external', { timeoutMs: 3000 }),
    ],
  };`;

const received = [];
let reply;
let alice;
let second;

const tercet = useTercet(async ({ sql }) => {
  const hook = createServer((request, response) => {
    received.push(request.url.slice(1));
    if (reply !== 'never') response.end(reply);
  });
  await once(hook.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => hook.close().closeAllConnections());
  await sql('CREATE TABLE flip (key text)');
  return { config, env: { HOOK: `http://127.0.0.1:${hook.address().port}/` } };
});

beforeAll(async () => {
  second = await tercet.startServer({ role: 'api' });
});

beforeEach(() => {
  alice = tercet.user();
  reply = 'ok';
});

const sent = ({ id }) => received.filter((key) => key === `${id}:flip`).length;
const written = async ({ id }) => (await tercet.sql('SELECT FROM flip WHERE key = $1', [`${id}:flip`])).length;

describe('a button', () => {
  it.each(['read', 'database', 'external', 'idempotent'])(
    'of a tool that is %s acts once when it is pressed 20 times on two servers',
    async (tool) => {
      const call = await perform(tercet, alice, tool, {});
      const devices = [alice, alice.on(second)];

      const cards = await Promise.all(Array.from({ length: 20 }, (_, n) => devices[n % 2].press(call, 'flip')));

      expect(new Set(cards.map(({ text }) => text))).toEqual(new Set(['On.']));
      expect(sent(call)).toBe(1);
      const updates = await tercet.sql(
        `SELECT FROM tercet.event WHERE "runId" = $1 AND body->>'name' = 'CardUpdated'`,
        [call.run.id],
      );
      expect(updates).toHaveLength(1);
    },
  );

  it('reaches subscribers at once and the model in the next turn, with no model call of its own', async () => {
    const call = await perform(tercet, alice, 'create_calendar_event', { title: 'Lunch', start: '2027-01-15T12:00' });
    const { sessionId } = call.run;
    const events = alice.followSession(sessionId, 0);
    const requests = tercet.model.requests.length;

    const card = await alice.on(second).press(call, 'undo');

    const update = await events.waitFor(({ __typename }) => __typename === 'CardUpdated');
    expect(update).toMatchObject({ toolCallId: call.id, card });
    expect((await alice.run(call.run)).toolCalls[0].card).toEqual(card);
    expect(await alice.press(call, 'undo')).toEqual(card);
    expect(tercet.model.requests).toHaveLength(requests);

    await alice.sendUntilEnd('Is it still on?', { sessionId });
    const history = JSON.stringify(tercet.model.requests.at(-1).body.messages).replaceAll('\\', '');
    expect(history).toContain('"state":"undone"');
  });

  it('must be on the card, and the card must exist', async () => {
    const call = await perform(tercet, alice, 'external', {});

    for (const key of ['hidden', 'help', 'constructor', '\0']) {
      await expect(alice.press(call, key)).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    }
    await expect(alice.press({ id: 'nonsense' }, 'flip')).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    await expect(alice.press({ id: randomUUID() }, 'flip')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  it.each([
    ['database', 'refuse', 'CONFLICT', 'It is stuck.'],
    ['database', 'break', 'UPSTREAM_FAILED', 'The tool failed unexpectedly.'],
    ['external', 'refuse', 'CONFLICT', 'It is stuck.'],
    ['idempotent', 'break', 'UPSTREAM_FAILED', 'The tool failed unexpectedly.'],
  ])('of a tool that is %s can be pressed again if told to %s', async (tool, failure, code, message) => {
    const call = await perform(tercet, alice, tool, {});

    reply = failure;
    await expect(alice.press(call, 'flip')).rejects.toMatchObject({ code, message });
    expect(await written(call)).toBe(0);

    reply = 'ok';
    expect((await alice.press(call, 'flip')).text).toBe('On.');
  });

  it('of an external tool that breaks says that nobody knows, and is not sent again', async () => {
    const call = await perform(tercet, alice, 'external', {});
    reply = 'break';

    const card = await alice.press(call, 'flip');

    expect(fitting(card).data).toMatchObject({ code: 'OUTCOME_UNKNOWN', before: { on: false } });
    expect(await alice.press(call, 'flip')).toEqual(card);
    expect(sent(call)).toBe(1);
  });

  it('whose server is killed acts once in the database, and is not sent twice outside it', async () => {
    const inside = await perform(tercet, alice, 'database', {});
    const outside = await perform(tercet, alice, 'brief', {});
    reply = 'never';
    const lost = Promise.allSettled([inside, outside].map((call) => alice.on(second).press(call, 'flip')));
    await until(() => sent(inside) && sent(outside));

    await second.kill();
    await lost;
    reply = 'ok';

    expect((await alice.press(inside, 'flip')).text).toBe('On.');
    expect(await written(inside)).toBe(1);
    expect((await alice.press(outside, 'flip')).data.code).toBe('OUTCOME_UNKNOWN');
    expect(sent(outside)).toBe(1);
  });
});
