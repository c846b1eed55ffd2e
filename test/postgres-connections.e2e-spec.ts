import { describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { startPostgresProxy } from './support/fleet/postgres-proxy.js';
import { createDatabase, startServer, until } from './support/index.js';

const LIST = '{ sessions { nodes { id } } }';

describe('a pool full of reads that have no reply yet', () => {
  async function blockReads() {
    const database = await createDatabase();
    const proxy = await startPostgresProxy(database.url);
    const server = await startServer({ databaseUrl: proxy.url, env: { TERCET_POOL_SIZE: '4' } });
    const alice = server.user();
    const holder = new pg.Client(database.url);
    await holder.connect();
    await holder.query('BEGIN; LOCK tercet.approval');
    const reads = Promise.allSettled([1, 2, 3, 4].map(() => alice.pendingApprovals()));
    const blocked = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%"approval"%'`;
    await until(async () => (await database.sql(blocked)).length === 4);
    return { database, proxy, server, alice, reads, unblock: () => holder.end() };
  }

  it('is freed when its connections go silent, and runs go on', async () => {
    const { proxy, alice, reads, unblock } = await blockReads();

    proxy.silence();
    await unblock();

    expect(await reads).toMatchObject(Array(4).fill({ reason: { code: 'UNAVAILABLE' } }));
    await alice.gql(LIST);
    expect((await alice.sendUntilEnd('Hello')).status).toBe('COMPLETED');
  });

  it('is left alone while Postgres is still at work on them', async () => {
    const { database, reads, unblock } = await blockReads();

    const overdue = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query_start < now() - interval '13 s'`;
    await until(async () => (await database.sql(overdue)).length > 0);
    await unblock();

    expect(await reads).toMatchObject(Array(4).fill({ status: 'fulfilled' }));
  });
});
