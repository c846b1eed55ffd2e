import { expect, it } from '@jest/globals';
import supertest from 'supertest';
import { useTercet } from './support/index.js';
import { openSocket } from './support/socket.js';

const APP = 'http://localhost:5173';
const QUERY = '{ stages { stage } }';

const tercet = useTercet({ local: true, role: 'api', env: { TERCET_CORS_ORIGINS: APP } });
const ask = (headers) => supertest(tercet.server.url).post('/graphql').set(headers).send({ query: QUERY });

it.each([
  ['a program', () => ({})],
  ['its own page', (port) => ({ Host: `localhost:${port}`, Origin: `http://localhost:${port}` })],
  ['its own page under another loopback name', (port) => ({ Origin: `http://[::1]:${port}` })],
  ['a listed origin', () => ({ Origin: APP })],
])('serves %s as an admin, with no token', async (_, headersFor) => {
  const headers = headersFor(tercet.server.port);
  const socket = await openSocket(tercet.server, undefined, headers);

  expect((await ask(headers)).body.data.stages).toHaveLength(3);
  expect((await socket.ask(QUERY)).payload.data.stages).toHaveLength(3);
});

it.each([
  [{ Host: 'rebound.example' }, /host "rebound.example"/],
  [{ Host: 'localhost.example' }, /host "localhost.example"/],
  [{ Origin: 'https://elsewhere.example' }, /TERCET_CORS_ORIGINS/],
  [{ Origin: 'http://localhost:1' }, /TERCET_CORS_ORIGINS/],
  [{ Origin: 'null' }, /TERCET_CORS_ORIGINS/],
  [{ 'X-Forwarded-For': '192.0.2.1' }, /proxy/],
  [{ Forwarded: 'for=192.0.2.1' }, /proxy/],
])('refuses a request and a socket with %j', async (headers, cause) => {
  const { body } = await ask(headers).expect(403);

  expect(body).toMatchObject({ code: 'FORBIDDEN', detail: expect.stringMatching(cause) });
  await expect(openSocket(tercet.server, undefined, headers)).rejects.toThrow('403');
});

it("answers a listed origin's preflight, and lets it read errors", async () => {
  await supertest(tercet.server.url)
    .options('/graphql')
    .set({ Origin: APP, 'Access-Control-Request-Method': 'POST', 'Access-Control-Request-Headers': 'authorization' })
    .expect(204)
    .expect('Access-Control-Allow-Origin', APP)
    .expect('Access-Control-Allow-Headers', 'authorization');
  const { headers } = await supertest(tercet.server.url).get('/nothing').set({ Origin: APP }).expect(404);

  expect(headers['access-control-allow-origin']).toBe(APP);
});
