import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { startPostgresProxy } from './support/fleet/postgres-proxy.js';
import { freePort } from './support/free-port.js';
import { atFileEnd, CliProcess, createDatabase, needs, runCli, startServer, tempDir, until } from './support/index.js';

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

describe('a hosted Postgres', () => {
  /** A role that owns the database, and has none of a superuser's exemptions. */
  async function withConnectionLimit(most: number) {
    const { url, name, sql } = await createDatabase();
    await sql(`CREATE ROLE ${name} LOGIN CONNECTION LIMIT ${most}; ALTER DATABASE ${name} OWNER TO ${name}`);
    return url.replace(/\/\/\w+@/, `//${name}@`);
  }

  it('may have options in its URL', async () => {
    const { url } = await createDatabase();
    const server = await startServer({ databaseUrl: `${url}&options=-c%20search_path%3Dpublic%20-c%20work_mem%3D5MB` });

    expect((await server.user().sendUntilEnd('Hello')).status).toBe('COMPLETED');
  });

  it('that allows 15 connections says what to set, and serves a burst once that is set', async () => {
    const server = await startServer({ databaseUrl: await withConnectionLimit(15) });
    const burst = () => Promise.allSettled(Array.from({ length: 40 }, () => server.user().sendUntilEnd('Hello')));
    const reads = () => Promise.allSettled(Array.from({ length: 60 }, () => server.user().gql(LIST)));
    await until(async () => (await reads()) && server.output.includes('TERCET_POOL_SIZE=5'));

    await server.restart({ env: { TERCET_POOL_SIZE: '5' } });

    expect(await burst()).toMatchObject(Array(40).fill({ value: { status: 'COMPLETED' } }));
    expect(server.process.stdout).not.toContain('too many');
  });

  it('is waited for while it is not up yet', async () => {
    const { url, name } = await createDatabase();
    const port = await freePort();
    const env = { PORT: '0', DATABASE_URL: `postgres://${new URL(url).username}@127.0.0.1:${port}/${name}` };
    const impatient = runCli(['serve'], { env, config: 'export default { limits: { databaseWaitMs: 1 } }' });
    expect(await impatient).toMatchObject({ code: 1, stderr: expect.stringContaining('Could not connect') });

    const patient = new CliProcess(['serve'], { env });
    await until(() => patient.stdout.includes('limits.databaseWaitMs'));
    await startPostgresProxy(url, port);

    await until(() => patient.stdout.includes('Tercet is ready.'));
  });

  needs('openssl').it('whose certificate is not trusted says what to set', async () => {
    const folder = tempDir();
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key -out cert';
    execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
    const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
    const server = createServer((socket) =>
      socket.once('data', () =>
        socket.write('S', () => new TLSSocket(socket, { isServer: true, key, cert }).on('error', () => undefined)),
      ),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    atFileEnd(() => server.close());
    const url = `postgres://app@127.0.0.1:${server.address().port}/shop?sslmode=require`;

    expect((await runCli(['migrate'], { env: { DATABASE_URL: url } })).stderr).toMatch(/certificate.*sslrootcert=/);
    expect((await runCli(['migrate'], { env: { DATABASE_URL: `${url}&sslrootcert=${folder}/none` } })).stderr).toMatch(
      /cannot be read.*none/,
    );
  });
});
