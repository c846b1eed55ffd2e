import { beforeAll, expect, it } from '@jest/globals';
import {
  ANSWER,
  newKey,
  onEachQueue,
  type OwnPostgres,
  sendAndApprove,
  startOwnPostgres,
  useFleet,
} from './support/fleet/index.js';
import { Gate, type Server, textsOf, until, type User } from './support/index.js';

onEachQueue((queue) => {
  let postgres: OwnPostgres;
  const fleet = useFleet(queue, {}, async () => (postgres = await startOwnPostgres()));
  let api: Server, worker: Server, alice: User;

  beforeAll(async () => {
    [api, worker] = await Promise.all([fleet.start('api'), fleet.start('worker', { TERCET_CONCURRENCY: '8' })]);
    alice = api.user();
  });

  const readiness = async (server: Server) => (await (await fetch(`${server.url}/readyz`)).json()).parts;
  const untilBoth = (part: string, state: string) =>
    Promise.all([api, worker].map((server) => until(async () => (await readiness(server))[part] === state)));

  /** Four runs in a tool's transaction and four in mid-answer fill the worker. Twelve more wait for a slot. */
  async function load() {
    const gate = new Gate();
    const keys = Array.from({ length: 4 }, newKey);
    for (const key of keys) fleet.outside.on(key, () => gate.pass());
    const runs = await Promise.all(keys.map((key) => sendAndApprove(alice, 'write_row', key)));
    await until(() => keys.every((key) => fleet.outside.visitsFor(key).length > 0));

    const chat = newKey();
    fleet.model.when(chat, { answer: { text: [ANSWER.slice(0, 5), gate, ANSWER.slice(5)] } });
    runs.push(...(await Promise.all(Array.from({ length: 16 }, () => alice.send(chat)))));
    const subscriptions = runs.map((run) => alice.follow(run));
    await Promise.all(subscriptions.map((subscription) => subscription.waitFor('CUSTOM')));
    await until(() => fleet.model.requestsFor(chat).length === 4);

    async function expectNothingLost() {
      for (const events of await Promise.all(subscriptions.map((subscription) => subscription.all()))) {
        expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
        expect(events.at(-1)).toMatchObject({ outcome: 'SUCCESS' });
        expect([...textsOf(events).values()]).toEqual([ANSWER]);
      }
      for (const key of keys) expect(await fleet.effects('write_row', key)).toBe(1);
    }
    return { goOn: gate.open, expectNothingLost };
  }

  it('loses nothing when the queue is emptied', async () => {
    const { goOn, expectNothingLost } = await load();

    // A worker drains the queue even while it is full, so only one that is frozen leaves a job there.
    worker.signal('SIGSTOP');
    const late = await Promise.all(Array.from({ length: 30 }, () => alice.send('Hello')));
    const waiting = () =>
      fleet.valkey?.call('LRANGE', 'tercet:tercet-runs:wait', '0', '-1') ?? fleet.sql('TABLE tercet_queue.job');
    try {
      await until(async () => (await waiting()).length > 0);
      await (fleet.valkey?.call('FLUSHALL') ?? fleet.sql('DELETE FROM tercet_queue.job'));
    } finally {
      worker.signal('SIGCONT');
      goOn();
    }

    for (const run of late) expect((await alice.waitForEnd(run)).status).toBe('COMPLETED');
    await expectNothingLost();
  });

  it('refuses requests while Postgres is down, and ends every accepted run once it is back', async () => {
    const { goOn, expectNothingLost } = await load();

    await postgres.crash();
    goOn();
    try {
      await untilBoth('database', 'away');
      await expect(alice.send('Hello')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
      await expect(alice.pendingApprovals()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    } finally {
      await postgres.start();
    }

    await expectNothingLost();
    await Promise.all([untilBoth('database', 'ok'), untilBoth('queue', 'ok')]);
    expect([...api.logs, ...worker.logs].filter(({ level }) => level === 'error')).toEqual([]);
  });

  if (queue === 'Valkey') {
    it('accepts messages while Redis is down, and ends every run once it is back', async () => {
      const { goOn, expectNothingLost } = await load();

      await fleet.valkey!.stop();
      goOn();
      const meanwhile = await alice.send('Hello');
      await untilBoth('queue', 'away');
      await fleet.valkey!.start();

      await expectNothingLost();
      expect((await alice.waitForEnd(meanwhile)).status).toBe('COMPLETED');
      await untilBoth('queue', 'ok');
    });

    it('stops and starts while Redis is down', async () => {
      await fleet.valkey!.stop();
      const run = await alice.send('Hello');

      expect(await worker.stop()).toBe(0);
      await worker.start();
      await fleet.valkey!.start();

      expect((await alice.waitForEnd(run)).status).toBe('COMPLETED');
    });
  }

  it('stops while Postgres is down', async () => {
    await postgres.crash();

    const codes = await Promise.all([api.stop(), worker.stop()]);

    await postgres.start();
    expect(codes).toEqual([0, 0]);
  });
});
