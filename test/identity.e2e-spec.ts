import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { describe, expect, it } from '@jest/globals';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import supertest from 'supertest';
import { atFileEnd, JWT_SECRET, tokenWith, until, useTercet } from './support/index.js';
import { freePort } from './support/free-port.js';
import { openSocket } from './support/socket.js';

/** A module of the team's own, which the guard covers without being asked. */
const configWith = (identify = '') => `
  import { Controller, Get, Module } from '@nestjs/common';
  import { CurrentCaller } from 'tercet';

  class WhoAmI { read(caller) { return caller; } }
  CurrentCaller()(WhoAmI.prototype, 'read', 0);
  Get('whoami')(WhoAmI.prototype, 'read', Object.getOwnPropertyDescriptor(WhoAmI.prototype, 'read'));
  Controller()(WhoAmI);
  class Team {}
  Module({ controllers: [WhoAmI] })(Team);

  export default { modules: [Team], ${identify} };`;

const now = () => Math.floor(Date.now() / 1000);
const whoAmI = ({ server }, token) => supertest(server.url).get('/whoami').auth(token, { type: 'bearer' });

describe('with a shared secret', () => {
  const tercet = useTercet({ config: configWith(), role: 'api' });

  it('takes the user from sub, and an admin from the scope', async () => {
    await whoAmI(tercet, tokenWith({ sub: 'al', scope: 'tercet:admins' })).expect({
      userId: 'al',
      admin: false,
      roles: [],
      attributes: {},
    });
    expect((await whoAmI(tercet, tokenWith({ sub: 'al', scope: 'read tercet:admin' }))).body.admin).toBe(true);
  });

  it.each([
    ['is not a JWT', () => 'nonsense', /not a JWT/],
    ['has another key', () => tokenWith({ sub: 'al' }, 'x'.repeat(40)), /not signed with a key/],
    ['is unsigned', () => new UnsecuredJWT({ sub: 'al' }).setExpirationTime('1h').encode(), /algorithm/],
    ['has expired', () => tokenWith({ sub: 'al', exp: now() - 1 }), /expired/],
    ['never expires', () => tokenWith({ sub: 'al', exp: undefined }), /no "exp"/],
    ['is not valid yet', () => tokenWith({ sub: 'al', nbf: now() + 600 }), /"nbf"/],
    ['names nobody', () => tokenWith({}), /no "sub"/],
    ['names an empty user', () => tokenWith({ sub: '' }), /userId must not be empty/],
    ['names a user that cannot be stored', () => tokenWith({ sub: 'a\0' }), /well-formed/],
  ])('refuses a token that %s, and says so', async (_, token, cause) => {
    const { body, headers } = await whoAmI(tercet, token()).expect(401);

    expect(body).toMatchObject({ code: 'UNAUTHENTICATED', detail: expect.stringMatching(cause) });
    expect(headers['www-authenticate']).toBe('Bearer');
  });

  it('refuses GraphQL with no token, over HTTP and on a socket', async () => {
    const { body } = await supertest(tercet.server.url)
      .post('/graphql')
      .send({ query: '{ sessions { nodes { id } } }' });
    const socket = await openSocket(tercet.server);

    expect(body.errors[0].extensions.code).toBe('UNAUTHENTICATED');
    expect(await socket.closed).toMatchObject({ code: 4403, reason: expect.stringMatching(/^UNAUTHENTICATED/) });
  });

  it('takes a token of 17 KB, over HTTP and on a socket, and names the limit for a far longer one', async () => {
    const withGroups = (chars) => tokenWith({ sub: 'al', groups: 'g'.repeat(chars) });
    const socket = await openSocket(tercet.server, undefined, { authorization: `Bearer ${withGroups(13_000)}` });

    await whoAmI(tercet, withGroups(13_000)).expect(200);
    expect(socket.messages).toEqual([{ type: 'connection_ack' }]);
    expect((await whoAmI(tercet, withGroups(50_000)).expect(431)).body).toMatchObject({
      code: 'TOO_LARGE',
      detail: expect.stringContaining('limits.headerBytes'),
    });
  });

  it('keeps what is for admins from other users', async () => {
    await expect(tercet.user().gql('{ stages { stage } }')).rejects.toMatchObject({ code: 'FORBIDDEN' });
    expect((await tercet.user({ admin: true }).gql('{ stages { stage } }')).stages).toHaveLength(3);
  });

  it('closes a socket when its token expires, and refuses that token though it was good before', async () => {
    const token = tokenWith({ sub: 'al', exp: Date.now() / 1000 + 5.5 });
    await whoAmI(tercet, token).expect(200);
    const socket = await openSocket(tercet.server, token);

    expect(await socket.closed).toMatchObject({ code: 4403, reason: expect.stringMatching(/expired/) });
    expect(socket.messages).toEqual([{ type: 'connection_ack' }]);
    await whoAmI(tercet, token).expect(401);
  });

  it('keeps a socket open whose token lasts for years', async () => {
    const socket = await openSocket(tercet.server, tokenWith({ sub: 'al', exp: now() + 1e8 }));

    expect(await socket.ask('{ sessions { nodes { id } } }')).toMatchObject({ type: 'next' });
    expect(tercet.server.output).not.toContain('TimeoutOverflowWarning');
  });
});

describe("with an identity provider's keys", () => {
  const provider = { away: true, privateKey: undefined };
  const tercet = useTercet(async () => {
    const { publicKey, privateKey } = await generateKeyPair('ES256');
    const keys = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), kid: 'one' }] });
    const keyServer = createServer((_, response) => response.writeHead(provider.away ? 502 : 200).end(keys));
    await once(keyServer.listen(0, '127.0.0.1'), 'listening');
    atFileEnd(() => keyServer.close());
    provider.privateKey = privateKey;
    return {
      role: 'api',
      env: {
        TERCET_JWT_SECRET: undefined,
        TERCET_JWKS_URL: `http://127.0.0.1:${keyServer.address().port}/jwks.json`,
        TERCET_JWT_ISSUER: 'https://id.example.com/',
        TERCET_JWT_AUDIENCE: 'agent',
      },
      config: configWith(`identify: async ({ sub, org_id, permissions = [], admin, plan }) =>
        org_id
          ? { userId: sub, tenantId: org_id, admin: admin ?? permissions.includes('tercet:admin'), attributes: { plan } }
          : null`),
    };
  });

  const CLAIMS = { sub: 'al', org_id: 'acme', iss: 'https://id.example.com/', aud: 'agent' };
  const signed = (claims = {}, kid = 'one') =>
    new SignJWT({ ...CLAIMS, ...claims })
      .setProtectedHeader({ alg: 'ES256', kid })
      .setExpirationTime('1h')
      .sign(provider.privateKey);

  it("takes a backend's token beside the provider's, where a secret is set too", async () => {
    const both = await tercet.startServer({ env: { TERCET_JWT_SECRET: JWT_SECRET } });
    const ask = (token) => whoAmI({ server: both }, token);
    const hashed = (secret) =>
      new SignJWT(CLAIMS).setProtectedHeader({ alg: 'HS256' }).setExpirationTime('1h').sign(Buffer.from(secret));

    await ask(await hashed(JWT_SECRET)).expect(200);
    await ask(await hashed(`${JWT_SECRET}x`)).expect(401);
    // The provider's keys are still away, which shows that this token is sent to them.
    await ask(await signed()).expect(503);
    await both.stop();
  });

  it('asks the client to try again while the keys are away, and serves it once they are back', async () => {
    const token = await signed();
    const { body } = await whoAmI(tercet, token).expect(503).expect('Retry-After', '5');
    const socket = await openSocket(tercet.server, token);

    expect(body.code).toBe('UNAVAILABLE');
    expect((await socket.closed).code).toBe(1013);

    provider.away = false;
    await whoAmI(tercet, token).expect(200);
  });

  it('serves the caller whom identify names', async () => {
    provider.away = false;

    await whoAmI(tercet, await signed({ org_id: 7, plan: 'pro', permissions: ['tercet:admin'] })).expect({
      userId: 'al',
      tenantId: '7',
      admin: true,
      roles: [],
      attributes: { plan: 'pro' },
    });
  });

  it.each([
    ['another issuer', () => signed({ iss: 'https://other.example.com/' }), /"iss"/],
    ['another audience', () => signed({ aud: 'shop' }), /"aud"/],
    ['an unknown key', () => signed({}, 'two'), /not signed with a key/],
    ['a shared secret', () => tokenWith(CLAIMS), /algorithm/],
    ['a user whom identify turns down', () => signed({ org_id: undefined }), /does not accept its user/],
    ['claims on which identify throws', () => signed({ permissions: 5 }), /does not accept its user/],
    ['"false" where admin must be a boolean', () => signed({ admin: 'false' }), /admin must be true or false/],
    ['an object for a tenant', () => signed({ org_id: { id: 1 } }), /tenantId must be a string/],
  ])('refuses a token with %s', async (_, token, cause) => {
    provider.away = false;

    expect((await whoAmI(tercet, await token()).expect(401)).body.detail).toMatch(cause);
  });
});

describe('with an identify that asks a server which is down', () => {
  const tercet = useTercet(async () => {
    const port = await freePort();
    const config = `import { once } from 'node:events';
      import { connect } from 'node:net';
      ${configWith(`identify: ({ sub }) =>
        sub === 'fetch' ? fetch('http://127.0.0.1:${port}') : once(connect(${port}, '127.0.0.1'), 'connect')`)}`;
    return { role: 'api', config };
  });

  it.each(['socket', 'fetch'])('blames neither the database nor the token (%s)', async (sub) => {
    const causes = () => tercet.server.logs.filter(({ msg }) => /^identify .*ECONNREFUSED/.test(msg)).length;
    const before = causes();

    const { body } = await whoAmI(tercet, tokenWith({ sub })).expect(503);

    expect(body.detail).toContain('identify');
    await until(() => causes() > before);
    expect(tercet.server.output).not.toContain('Postgres is');
  });
});

describe.each([
  ['Supabase', (tenant_id) => ({ app_metadata: { role: 'admin', tenant_id } })],
  ['Auth0', (org_id) => ({ org_id, permissions: ['tercet:admin'] })],
])("with the manual's identify for %s", (provider, adminOf) => {
  const manual = readFileSync(new URL('../docs/identity.md', import.meta.url), 'utf8');
  const tercet = useTercet({ role: 'api', config: /```js\n(.*?)```/s.exec(manual.split(`### ${provider}`)[1])[1] });
  const listRuns = (tenant) => tercet.user({ claims: adminOf(tenant) }).gql('{ adminRuns { nodes { id } } }');

  it('refuses an admin who has no tenant', async () => {
    await expect(listRuns('acme')).resolves.toBeDefined();
    for (const none of [undefined, null, ''])
      await expect(listRuns(none)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  });
});

describe('with an identify that hangs', () => {
  const config = 'export default { identify: () => new Promise(() => {}), limits: { configFunctionMs: 200 } }';
  const tercet = useTercet({ role: 'api', config });

  it('answers that it is unavailable', async () => {
    await expect(tercet.user().gql('{ viewer { userId } }')).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('limits.configFunctionMs'),
    });
  });
});
