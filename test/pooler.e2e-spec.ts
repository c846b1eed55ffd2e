import { expect, it } from '@jest/globals';
import pg from 'pg';
import { newKey, sendAndApprove, startPooler, use, useFleet } from './support/fleet/index.js';
import { createDatabase, needs, runCli, until } from './support/index.js';

needs('pgbouncer').describe('behind a pooler in transaction mode', () => {
  const fleet = useFleet('Postgres');
  const start = async (role, poolSize, env = {}) =>
    fleet.start(
      role,
      { DATABASE_DIRECT_URL: fleet.database.url, ...env },
      await startPooler(fleet.database.url, poolSize),
    );

  it('migrates, and takes approved calls from one process to another over fewer connections than they ask for', async () => {
    const [api] = await Promise.all([start('api', 2), start('worker', 3, { TERCET_LEASE_MS: '10000' })]);

    const approve = async (tool) => {
      const [user, key] = [api.user(), newKey()];
      const events = await user.events(await sendAndApprove(user, tool, key));
      return [events.at(-1).outcome, await fleet.effects(tool, key)];
    };
    const ends = await Promise.all(
      Array.from({ length: 20 }, (_, index) => approve(index % 2 ? 'write_row' : 'send_mail')),
    );

    expect(ends).toEqual(Array(20).fill(['SUCCESS', 1]));
    await fleet.killAll();
  });

  it("ends a frozen worker's transaction, though it holds the pooler's only connection", async () => {
    const [pooled, env] = [await startPooler(fleet.database.url, 1), { DATABASE_DIRECT_URL: fleet.database.url }];
    const [api, frozen] = await Promise.all([fleet.start('api'), fleet.start('worker', env, pooled)]);
    const [user, key] = [api.user(), newKey()];
    const run = await user.sendUntilPaused(use('write_row', key));
    const gate = fleet.outside.holdFirst(key);
    const other = await fleet.start('worker', env, pooled);

    await user.approve(run);
    const { pid } = await until(() => fleet.outside.visitsFor(key)[0]);
    [frozen, other].find(({ process }) => process.child.pid === pid).signal('SIGSTOP');
    gate.open();

    expect([(await user.waitForEnd(run)).status, await fleet.effects('write_row', key)]).toEqual(['COMPLETED', 1]);
    await fleet.killAll();
  });

  it('leaves a slow query alone', async () => {
    const alice = (await start('api', 5)).user();
    const holder = new pg.Client(fleet.database.url);
    await holder.connect();
    await holder.query('BEGIN; LOCK tercet.approval');
    const read = alice.pendingApprovals();

    const overdue = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query_start < now() - interval '13 s'`;
    await until(async () => (await fleet.sql(overdue)).length > 0).finally(() => holder.end());

    expect(await read).toEqual([]);
  });

  it('says what to change where the addresses are missing or do not belong together', async () => {
    const [one, other] = await Promise.all([createDatabase(), createDatabase()]);
    const DATABASE_URL = await startPooler(one.url, 2);
    const serve = async (env) => (await runCli(['serve'], { env: { PORT: '0', DATABASE_URL, ...env } })).stderr;

    expect(await serve({ DATABASE_DIRECT_URL: other.url })).toContain('lead to different databases');
    expect(await serve({ DATABASE_DIRECT_URL: one.url, DATABASE_URL: undefined })).toContain('DATABASE_URL is not');
    await one.sql(`CREATE ROLE ${one.name} LOGIN SUPERUSER`);
    expect(await serve({ DATABASE_DIRECT_URL: one.url.replace(/\/\/\w+@/, `//${one.name}@`) })).toContain(
      'the same role',
    );
    expect(await serve({ DATABASE_DIRECT_URL: one.url.replace(one.name, 'none') })).toContain(
      'Check DATABASE_DIRECT_URL',
    );
    await one.sql(`ALTER DATABASE ${one.name} SET search_path = tercet, public`);
    expect(await serve({ DATABASE_DIRECT_URL: one.url, DATABASE_URL: await startPooler(one.url, 2) })).toContain(
      'ALTER ROLE',
    );
  });
});
