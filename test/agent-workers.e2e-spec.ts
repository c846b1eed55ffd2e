import { beforeAll, describe, expect, it } from '@jest/globals';
import { onEachQueue, useFleet } from './support/fleet/index.js';
import { type Server, until } from './support/index.js';

const agents = (named: object) => ({ AGENTS: JSON.stringify(named) });
const [SALES, SUPPORT] = [{ sales: { instructions: 'Sell.' } }, { support: { instructions: 'Help.' } }];

onEachQueue((queue) => {
  const fleet = useFleet(queue, { TERCET_LEASE_MS: '10000' });

  it('gives each run to a worker that knows its agent', async () => {
    const [api] = await Promise.all([
      fleet.start('api', agents({ ...SALES, ...SUPPORT })),
      fleet.start('worker', { ...agents(SALES), TERCET_MODEL: 'at-sales' }),
      fleet.start('worker', { ...agents(SUPPORT), TERCET_MODEL: 'at-support' }),
    ]);

    const modelsOf = (agent: string) =>
      Promise.all(
        Array.from({ length: 8 }, async () => (await api.user().sendUntilEnd('Hello', { agent })).usage[0].model),
      );
    const answered = await Promise.all([modelsOf('sales'), modelsOf('support')]);

    expect(answered).toEqual([Array(8).fill('at-sales'), Array(8).fill('at-support')]);
  });
});

describe('after the time that a deploy may take', () => {
  const fleet = useFleet('Postgres', { LIMITS: '{ "deployMs": 3000 }' });
  let api: Server, worker: Server;

  beforeAll(async () => {
    [api, worker] = await Promise.all([
      fleet.start('api', agents({ ...SALES, ...SUPPORT, same: {} })),
      fleet.start('worker', {
        ...agents({ sales: { instructions: 'Sell more.' }, same: {} }),
        OPENAI_API_KEY: 'another-key',
      }),
    ]);
  });

  it('a run whose agent no worker knows fails and says why, and can be retried once one does', async () => {
    const alice = api.user();

    const run = await alice.sendUntilEnd('Hello', { agent: 'support' });
    expect(run.error).toEqual({
      code: 'AGENT_UNAVAILABLE',
      message: expect.stringContaining('No worker that knows the agent "support"'),
    });

    await fleet.start('worker', agents(SUPPORT));
    expect((await alice.waitForEnd(await alice.retry(run))).status).toBe('COMPLETED');
  });

  it('processes that run one agent with different settings say so, and how', async () => {
    for (const server of [api, worker]) {
      const warnings = () => server.logs.map(({ msg }) => msg).filter((msg) => msg.includes('different settings'));
      await until(() => warnings().length > 0);

      expect(warnings().filter((msg) => !/"sales".*They differ in: instructions\./.test(msg))).toEqual([]);
    }
  });

  it('a process with no agents refuses to go on with a session of one', async () => {
    const alice = api.user();
    const { sessionId } = await alice.sendUntilEnd('Hello', { agent: 'sales' });
    const elsewhere = alice.on(await fleet.start('api'));

    await expect(elsewhere.send('More', { sessionId })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect((await elsewhere.sendUntilEnd('More', { sessionId, agent: 'default' })).status).toBe('COMPLETED');
  });
});
