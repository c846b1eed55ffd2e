import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { urlOf } from '../src/platform/private-postgres/cluster.js';
import { isRunning, readPostmaster, stopServer } from '../src/platform/private-postgres/postmaster.js';
import { runCli, type Server, startServer, tempDir, until } from './support/index.js';

describe('the private Postgres, in a closed home folder with a long path that has spaces', () => {
  const home = tempDir();
  const dataDir = join(home, "Ann's projects 프로젝트", 'a long name '.repeat(10).trim(), '.tercet');
  const env = { TERCET_DATA_DIR: dataDir };
  const postmaster = () => readPostmaster(join(dataDir, 'postgres'));
  let server: Server;

  async function sql(text: string) {
    const client = new pg.Client(urlOf(postmaster().socketFolder));
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  beforeAll(async () => {
    chmodSync(home, 0o700);
    // Two first starts at once: both make a cluster, and both try to start it.
    const [started, migrated] = await Promise.all([
      startServer({ databaseUrl: null, local: true, env }),
      runCli(['migrate'], { env }),
    ]);
    server = started;
    if (migrated.code !== 0) throw new Error(migrated.stderr);
    await sql(`CREATE TABLE kept AS SELECT 'still here' AS note`);
  });

  afterAll(async () => {
    await server?.stop();
    if (postmaster()) await stopServer(postmaster());
  });

  it('listens on no port, only on a socket that other users cannot reach', async () => {
    expect(await sql('SHOW listen_addresses')).toEqual([{ listen_addresses: '' }]);
    expect(statSync(postmaster().socketFolder).mode & 0o777).toBe(0o700);
    expect(readdirSync(dataDir).filter((name) => name.startsWith('postgres-new'))).toEqual([]);
  });

  it('is not harmed by a second process on the same data folder', async () => {
    const before = postmaster();

    expect(await runCli(['migrate'], { env })).toMatchObject({ code: 0 });

    expect(postmaster()).toEqual(before);
    await server.user().get('/readyz').expect(200);
  });

  it('is taken over after kill -9 of Tercet, and stops with the one that took it', async () => {
    const before = postmaster();
    await server.kill();

    await server.start();
    expect(postmaster()).toEqual(before);

    expect(await server.stop()).toBe(0);
    expect(isRunning(before)).toBe(false);
    expect(existsSync(before.socketFolder)).toBe(false);
  });

  it('has its data after a restart, and after a power cut that left a pid which another program now has', async () => {
    await server.start();
    const before = postmaster();
    const pidFile = join(dataDir, 'postgres/postmaster.pid');
    const stale = readFileSync(pidFile, 'utf8').replace(/^\d+/, String(process.pid));
    await server.kill();
    process.kill(before.pid, 'SIGQUIT');
    await until(() => !isRunning(before));
    writeFileSync(pidFile, stale);

    await server.start();

    expect(await sql('SELECT note FROM kept')).toEqual([{ note: 'still here' }]);
  });
});

it('touches nothing in a data folder from a version of Postgres that is not installed', async () => {
  const cwd = tempDir({ '.tercet/postgres/PG_VERSION': '9.6\n' });

  const { code, stderr } = await runCli(['serve'], { cwd, env: { PORT: '0' } });

  expect(code).toBe(1);
  expect(stderr).toContain('was made by Postgres 9.6, which is not installed');
  expect(readdirSync(join(cwd, '.tercet/postgres'))).toEqual(['PG_VERSION']);
});
