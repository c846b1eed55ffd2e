// These wait out real timeouts, and so run at the same time, each with processes of its own.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import {
  ANSWER,
  Fleet,
  LEASE_MS,
  newKey,
  type QueueKind,
  sendAndApprove,
  startCommitProxy,
} from './support/fleet/index.js';
import { needs, until } from './support/index.js';
import { checkInvariants } from './support/invariants.js';

const TIMEOUT_MS = 120_000;
const SLACK_MS = 6000;
const DEFAULT_LEASE = { TERCET_LEASE_MS: undefined };

function scene(title: string, queues: QueueKind[], play: (fleet: Fleet) => Promise<void>) {
  for (const queue of queues) {
    const { it: test } = queue === 'Valkey' ? needs('valkey-server') : { it };
    const run = async () => {
      const fleet = await new Fleet(queue).open();
      await play(fleet).finally(() => fleet.killAll());
      await checkInvariants(fleet);
    };
    ('concurrent' in test ? test.concurrent : test)(`${title}, with the queue in ${queue}`, run, TIMEOUT_MS);
  }
}

scene('gives a tool 20 s after SIGTERM, then counts it as crashed and exits', ['Postgres'], async (fleet) => {
  const server = await fleet.start('all', DEFAULT_LEASE);
  const [alice, row, mail] = [server.user(), newKey(), newKey()];
  const gates = [row, mail].map((key) => fleet.outside.holdFirst(key));
  const runs = [await sendAndApprove(alice, 'write_row', row), await sendAndApprove(alice, 'send_mail', mail)];
  await Promise.all(gates.map(({ reached }) => reached));

  const began = Date.now();
  // At 25 s it would give up with 1.
  expect(await server.stop()).toBe(0);
  expect(Date.now() - began).toBeGreaterThan(19_000);
  expect(await fleet.sql('SELECT FROM tercet.run WHERE "leaseUntil" > now()')).toEqual([]);
  await server.start();

  const ended = await Promise.all(runs.map((run) => alice.waitForEnd(run)));
  expect(ended.map(({ toolCalls }) => toolCalls[0].status)).toEqual(['SUCCEEDED', 'OUTCOME_UNKNOWN']);
  expect([await fleet.effects('write_row', row), await fleet.effects('send_mail', mail)]).toEqual([1, 1]);
});

scene("takes up a dead worker's run within 12 s by default", ['Postgres', 'Valkey'], async (fleet) => {
  const server = await fleet.start('all', DEFAULT_LEASE);
  const [alice, key] = [server.user(), newKey()];
  const gate = fleet.outside.holdFirst(key);
  const run = await sendAndApprove(alice, 'charge', key);
  await gate.reached;
  const other = await fleet.start('all', DEFAULT_LEASE);

  await server.kill();
  const left = `SELECT extract(epoch FROM "leaseUntil" - now())::float AS seconds FROM tercet.run WHERE id = $1`;
  expect((await fleet.sql(left, [run.id]))[0].seconds).toBeLessThanOrEqual(10);
  await until(() => fleet.outside.visitsFor(key).length === 2, { timeoutMs: 12_000 + SLACK_MS });

  expect((await alice.on(other).waitForEnd(run)).status).toBe('COMPLETED');
});

scene("has one effect whatever the network does to a tool's COMMIT", ['Postgres', 'Valkey'], async (fleet) => {
  const proxy = await startCommitProxy(fleet.database.url);
  const alice = (await fleet.start('all', {}, proxy.url)).user();

  async function commitOf(options?: { hideName: boolean }) {
    const [key, caught] = [newKey(), proxy.catchCommit(options)];
    const run = await sendAndApprove(alice, 'write_row', key);
    const following = alice.follow(run);
    const expectOneEffect = async (tries: number) => {
      const events = await following.all();
      expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
      expect(await alice.run(run)).toMatchObject({ toolCalls: [{ status: 'SUCCEEDED' }], answer: { text: ANSWER } });
      expect([await fleet.effects('write_row', key), fleet.outside.visitsFor(key).length]).toEqual([1, tries]);
    };
    return { ...(await caught), expectOneEffect };
  }

  const swallowed = await commitOf();
  swallowed.postgres.unpipe().resume();
  swallowed.forward();

  const cut = await commitOf();
  cut.postgres.unpipe().resume();
  cut.forward();
  await once(cut.postgres, 'data');
  cut.client.resetAndDestroy();

  // Postgres keeps the transaction and its locks, and does not know that the worker has given up on it.
  const neverArrives = await commitOf();
  neverArrives.client.resetAndDestroy();
  await Promise.all([cut.expectOneEffect(1), neverArrives.expectOneEffect(2)]);

  // It lands after the lease has run out, while the next taker waits for its lock. With its name the sweeper would be first.
  const late = await commitOf({ hideName: true });
  const takers = `FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  await sleep(LEASE_MS);
  const expired = new Date();
  await until(async () => {
    await fleet.sql(`SELECT pg_cancel_backend(pid) ${takers} AND xact_start <= $1`, [expired]);
    return (await fleet.sql(`SELECT ${takers} AND xact_start > $1`, [expired])).length > 0;
  });
  late.forward();

  await Promise.all([late.expectOneEffect(1), swallowed.expectOneEffect(1)]);
});
