import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, it } from '@jest/globals';
import WebSocket from 'ws';
import { liveBytes, newKey, onEachQueue, sendAndApprove, use, useFleet } from './support/fleet/index.js';
import { Gate, type Server, until } from './support/index.js';

const LEASE_MS = 2000;
const MiB = 2 ** 20;

onEachQueue((queue) => {
  const env = { TERCET_LEASE_MS: String(LEASE_MS), TERCET_CONCURRENCY: '210', WITHOUT_APPROVAL: 'write_row' };
  const fleet = useFleet(queue, env);
  let api: Server;

  beforeAll(async () => {
    [api] = await Promise.all([fleet.start('api'), fleet.start('all')]);
  });

  describe('with 200 runs in database tools of 2 s', () => {
    const [slowKey, keys] = [newKey(), Array.from({ length: 200 }, newKey)];
    const hurry = new Gate();
    const runs: { id: string }[] = [];
    let alice, slowRun, threeLeases;

    beforeAll(async () => {
      // Through the worker's own process, whose pool the tools compete for.
      alice = fleet.servers[1]!.user();
      const slow = fleet.outside.holdFirst(slowKey);
      slowRun = await sendAndApprove(alice, 'charge', slowKey);
      await slow.reached;
      threeLeases = sleep(3 * LEASE_MS).then(slow.open);

      const allBegun = new Gate();
      fleet.outside.otherwise = () => allBegun.pass().then(() => Promise.race([sleep(2000), hurry.pass()]));
      const begun = `SELECT FROM tercet.tool_call WHERE name = 'write_row' AND status <> 'PENDING'`;
      // Twenty at a time, since on a busy machine one burst can stall the process for as long as this short lease.
      while (runs.length < keys.length) {
        const batch = keys.slice(runs.length, runs.length + 20);
        runs.push(...(await Promise.all(batch.map((key) => alice.send(use('write_row', key))))));
        await until(async () => (await fleet.sql(begun)).length === runs.length);
      }
      allBegun.open();
    });

    it('still answers a cancel and a plain chat', async () => {
      expect((await alice.cancel(runs.pop())).status).toBe('CANCELLED');
      expect((await alice.sendUntilEnd('Hello')).answer.text).toBe('You said: Hello');

      const stillWaiting = await fleet.sql(`SELECT FROM tercet.tool_call WHERE status = 'RUNNING'`);
      expect(stillWaiting.length).toBeGreaterThan(20);
    });

    it('does not start a tool again that runs for three leases', async () => {
      await threeLeases;

      expect((await alice.waitForEnd(slowRun)).toolCalls).toMatchObject([{ status: 'SUCCEEDED' }]);
      expect(fleet.outside.visitsFor(slowKey)).toHaveLength(1);
    });

    it('loses no lease', async () => {
      hurry.open();
      await until(async () => (await fleet.sql('SELECT FROM tercet.run WHERE "finishedAt" IS NULL')).length === 0);

      const takenOnce = `SELECT FROM tercet.run WHERE id = ANY ($1) AND status = 'COMPLETED' AND epoch = 1`;
      expect(await fleet.sql(takenOnce, [runs.map(({ id }) => id)])).toHaveLength(199);
      const written = await fleet.sql('SELECT key FROM effect WHERE key = ANY ($1)', [keys.slice(0, -1)]);
      expect(written.map(({ key }) => key).sort()).toEqual(keys.slice(0, -1).sort());
    });
  });

  it('keeps no backlog for a subscriber that does not read, and lets it catch up later', async () => {
    const [alice, key, copies] = [api.user(), newKey(), 40];
    const gates = Array.from({ length: 32 }, () => new Gate());
    fleet.model.when(key, { answer: { text: gates.flatMap((gate) => [gate, 'x'.repeat(MiB / 16)]) } });
    const run = await alice.send(key);
    const reader = alice.subscribe('subscription ($id: ID!) { runEvents(runId: $id) { seq type } }', { id: run.id });
    const stream = async (from: number, to: number) => {
      for (let index = from; index < to; index++) {
        gates[index]!.open();
        await until(() => reader.events.filter(({ type }) => type === 'TEXT_MESSAGE_CONTENT').length > index);
      }
    };
    await stream(0, 20);
    const before = await liveBytes(api);

    const idle = await subscribeUnread(api, alice.token, run.id, copies);
    await stream(20, gates.length);
    const events = await reader.all();

    // It is owed 50 MiB of replay and 30 MiB of live text.
    expect((await liveBytes(api)) - before).toBeLessThan(25 * MiB);
    idle.socket.resume();
    await until(() => idle.completed() === copies);
    for (const seqs of idle.seqs) expect(seqs).toEqual(events.map(({ seq }) => seq));
    idle.socket.terminate();
  });
});

async function subscribeUnread(server: Server, token: string, runId: string, copies: number) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } }));
  await once(socket, 'message');

  const seqs = Array.from({ length: copies }, (): number[] => []);
  let completed = 0;
  socket.on('message', (data: Buffer) => {
    const { id, type, payload } = JSON.parse(data.toString());
    if (type === 'next') seqs[id]!.push(payload.data.runEvents.seq);
    if (type === 'complete') completed += 1;
  });
  const query = `subscription { runEvents(runId: "${runId}") { seq ... on TextMessageContent { delta } } }`;
  for (const id of seqs.keys()) socket.send(JSON.stringify({ id: String(id), type: 'subscribe', payload: { query } }));
  socket.pause();
  return { socket, seqs, completed: () => completed };
}
