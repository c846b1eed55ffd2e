import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { expect, it, jest } from '@jest/globals';
import Provider from 'oidc-provider';
import supertest from 'supertest';
import { freePort } from './support/free-port.js';
import { atFileEnd, useTercet } from './support/index.js';

const [TERCET, OTHER_API] = ['https://agent.example.com', 'https://other.example.com'];
const app = { client_id: 'app', redirect_uri: 'http://127.0.0.1/callback' };
let issuer: string;

// oidc-provider is a certified OpenID provider. Here it has its own development keys and sign-in pages.
const tercet = useTercet(async () => {
  jest.spyOn(console, 'warn').mockReturnValue(); // It warns that those are not for production.
  const port = await freePort();
  issuer = `http://127.0.0.1:${port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: app.client_id, redirect_uris: [app.redirect_uri], token_endpoint_auth_method: 'none' }],
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    extraTokenClaims: (_, { accountId }) => ({ org: accountId.split('@')[1] }),
    features: {
      resourceIndicators: {
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({ scope: 'chat', accessTokenFormat: 'jwt' }),
      },
    },
  });
  const server = provider.listen(port, '127.0.0.1');
  await once(server, 'listening');
  atFileEnd(() => server.close().closeAllConnections());

  const { jwks_uri } = await (await fetch(`${issuer}/.well-known/openid-configuration`)).json();
  return {
    config: 'export default { identify: ({ sub, org }) => ({ userId: sub, tenantId: org }) }',
    env: {
      TERCET_JWT_SECRET: undefined,
      TERCET_JWKS_URL: jwks_uri,
      TERCET_JWT_ISSUER: issuer,
      TERCET_JWT_AUDIENCE: TERCET,
    },
  };
});

/** The authorization code flow with PKCE, as a browser goes through it. */
async function signIn(login: string, resource = TERCET) {
  const browser = supertest.agent(issuer);
  const follow = ({ headers }) => browser.get(headers.location.replace(issuer, ''));
  const code_verifier = randomUUID().repeat(2);
  const code_challenge = createHash('sha256').update(code_verifier).digest('base64url');

  let page = await browser.get('/auth').query({
    ...app,
    response_type: 'code',
    scope: 'openid chat',
    resource,
    code_challenge,
    code_challenge_method: 'S256',
  });
  for (const form of [{ prompt: 'login', login, password: 'any' }, { prompt: 'consent' }]) {
    page = await follow(await browser.post(page.headers.location).type('form').send(form));
  }
  const code = new URL(page.headers.location).searchParams.get('code');
  return (
    await browser
      .post('/token')
      .type('form')
      .send({ ...app, grant_type: 'authorization_code', code, code_verifier })
      .expect(200)
  ).body;
}

const bearerOf = (token: string) => Object.assign(tercet.user(), { token });

it("takes a user's access token over HTTP and on a socket, and keeps their chat from the next user", async () => {
  const [first, second] = await Promise.all(
    ['first@acme', 'second@globex'].map(async (login) => bearerOf((await signIn(login)).access_token)),
  );

  const run = await first.send('Hello');

  expect((await first.follow(run).all()).at(-1).type).toBe('RUN_FINISHED');
  expect(await first.gql('{ viewer { userId tenantId } }')).toEqual({
    viewer: { userId: 'first@acme', tenantId: 'acme' },
  });
  await second.get(`/v1/agent/runs/${run.id}`).expect(404);
});

it("refuses the provider's ID token, and its access token for another API", async () => {
  const tokens = [(await signIn('first@acme')).id_token, (await signIn('first@acme', OTHER_API)).access_token];

  for (const token of tokens) {
    await expect(bearerOf(token).gql('{ viewer { userId } }')).rejects.toMatchObject({
      code: 'UNAUTHENTICATED',
      message: expect.stringContaining('"aud"'),
    });
  }
});
