import { expect, it } from '@jest/globals';
import supertest from 'supertest';
import { createDatabase, until, useTercet } from './support/index.js';
import { openSocket } from './support/socket.js';

const tercet = useTercet({ role: 'api' });

it('stays alive while Postgres is away, says that it is not ready, and recovers', async () => {
  const anyone = supertest(tercet.server.url);
  const { name } = tercet.database;
  const { sql } = await createDatabase();
  expect((await anyone.get('/readyz').expect(200)).body).toMatchObject({ status: 'ok', parts: { database: 'ok' } });

  await sql(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  try {
    await sql('SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1', [name]);

    expect((await anyone.get('/readyz').expect(503)).body.parts.database).toBe('away');
    await anyone.get('/healthz').expect(200);
    await expect(tercet.user().send('Hello')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  } finally {
    await sql(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  }

  await until(async () => (await anyone.get('/readyz')).ok);
});

it('serves only the health routes from a worker', async () => {
  const worker = await tercet.startServer({ role: 'worker' });

  await supertest(worker.url).get('/readyz').expect(200);
  const { body } = await tercet.user().on(worker).post('/graphql').send({ query: '{ __typename }' }).expect(404);
  expect(body.detail).toContain('--role api');
  await expect(openSocket(worker)).rejects.toThrow('404');
});

it('tells its sockets when it stops', async () => {
  const socket = await openSocket(tercet.server, tercet.user().token);

  expect(await tercet.server.stop()).toBe(0);
  expect((await socket.closed).code).toBe(1001);
});
