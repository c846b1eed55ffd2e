import { beforeAll, expect, it } from '@jest/globals';
import { until, useTercet } from './support/index.js';

const tercet = useTercet({
  env: { TERCET_POOL_SIZE: '4' },
  config: `
    const input = { type: 'object', properties: { sql: { type: 'string' } } };
    const run = ({ sql }, { db }) => db.query(sql);
    const tool = (name, effect, more) => ({ name, description: name, input, effect, execute: () => 'done', ...more });
    export default {
      tools: [
        tool('read', 'read', { execute: run }),
        tool('nested', 'read', { execute: (args, { db }) => db.transaction((inner) => run(args, { db: inner })) }),
        tool('slow', 'read', { execute: run, timeoutMs: 300 }),
        tool('late', 'read', { execute: (args, context) => void setTimeout(() => run(args, context).catch((error) => console.log('LATE', error.message)), 50) }),
        tool('screen', 'read', { execute: (_, { clientContext }) => ({ clientContext }) }),
        tool('send', 'external', { preview: run, execute: (_, { db }) => ({ hasDb: db !== undefined }) }),
        tool('save', 'database', { preview: run }),
        tool('ruled', 'external', { approval: async (args, context) => (await run(args, context))[0].asks }),
      ],
    };`,
});

const WRITE = `INSERT INTO note VALUES ('written') RETURNING text`;
const notes = async () => (await tercet.sql('SELECT text FROM note')).map(({ text }) => text);

let count = 0;
async function call(name: string, sql: string, input = {}) {
  const [user, text] = [tercet.user(), `Call ${++count}.`];
  tercet.model.when(text, { calls: [{ name, args: { sql } }] });
  return { user, run: await user.waitForStatus(await user.send(text, input), 'COMPLETED', 'AWAITING_APPROVAL') };
}

beforeAll(() => tercet.sql(`CREATE TABLE note AS SELECT 'first' AS text`));

it('gives a tool what the client sent as context', async () => {
  const { run } = await call('screen', '', { context: { orderId: 7 } });

  expect(run.toolCalls[0].card.data).toEqual({ clientContext: { orderId: 7 } });
});

it.each(['read', 'nested'])('lets the tool "%s" read', async (name) => {
  expect((await call(name, 'SELECT text FROM note')).run.toolCalls[0].card.data).toEqual([{ text: 'first' }]);
});

it("lets an external tool's preview read, and gives its execute no db", async () => {
  const { user, run } = await call('send', 'SELECT text FROM note');
  expect(run.approvals[0].preview.data).toEqual([{ text: 'first' }]);

  expect((await user.waitForEnd(await user.approve(run))).toolCalls[0].card.data).toEqual({ hasDb: false });
});

it.each([
  [true, 'AWAITING_APPROVAL'],
  [false, 'COMPLETED'],
])('lets an approval rule read %s', async (asks, status) => {
  expect((await call('ruled', `SELECT ${asks} AS asks`)).run.status).toBe(status);
});

it.each(['read', 'nested', 'send', 'ruled'])('refuses a write by the tool "%s"', async (name) => {
  expect((await call(name, WRITE)).run.toolCalls).toMatchObject([{ status: 'FAILED' }]);
  expect(await notes()).toEqual(['first']);
});

it("lets a database tool's preview lock rows, and keeps nothing that it writes", async () => {
  const previewOf = async (sql: string) => (await call('save', sql)).run.approvals[0]?.preview.data;
  expect(await previewOf('SELECT text FROM note FOR UPDATE')).toEqual([{ text: 'first' }]);
  expect(await previewOf(WRITE)).toEqual([{ text: 'written' }]);

  expect(await notes()).toEqual(['first']);
});

it('takes the connection back from a tool that is too slow, or has returned', async () => {
  const runs = await Promise.all(Array.from({ length: 6 }, () => call('slow', 'SELECT pg_sleep(600)')));
  expect(runs.map(({ run }) => run.toolCalls[0].status)).toEqual(Array(6).fill('FAILED'));
  await call('late', 'SELECT 1');

  await until(() => tercet.server.output.includes('LATE The transaction has ended.'));
  await until(
    async () => (await tercet.sql(`SELECT FROM pg_stat_activity WHERE query = 'SELECT pg_sleep(600)'`)).length === 0,
  );
  expect((await call('read', 'SELECT 1 AS one')).run.toolCalls[0].card.data).toEqual([{ one: 1 }]);
});
