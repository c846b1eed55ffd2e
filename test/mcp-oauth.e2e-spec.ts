import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { TercetClient } from '../src/client/index.js';
import { signIn as enterConsole, useBrowser } from './support/browser.js';
import { fitting } from './support/card-schemas.js';
import { Gate, needs, startServer, until, useTercet } from './support/index.js';
import { AuthorizationServer, authorize } from './support/mcp/authorization-server.js';
import { ProtectedServer } from './support/mcp/protected-server.js';
import { perform, propose } from './support/tool-calls.js';

const APP_PAGE = 'https://app.example.com/connected';
const env = { TERCET_ENCRYPTION_KEY: 'the-encryption-key-of-the-tests-0123456789' };

const authority = new AuthorizationServer();
const crm = new ProtectedServer(authority);
const wiki = new ProtectedServer(authority, { listsToAnyone: true });

const configWith = (redirectUrl: string) => {
  const tools = { whoami: { effect: 'read' }, show_token: { effect: 'read' } };
  authority.clients.set('our-app', { redirect_uris: [redirectUrl], client_secret: 'the-secret-of-our-app' });
  const oauth = { clientId: 'our-app', clientSecret: 'the-secret-of-our-app', scope: 'pages', redirectUrl };
  const mcpServers = { crm: { url: crm.url, oauth: true, tools }, wiki: { url: wiki.url, oauth, tools } };
  return `export default {
    calendar: false,
    identify: (claims) => ({ userId: claims.sub, tenantId: claims.tenant, admin: claims.scope === 'tercet:admin' }),
    mcpServers: ${JSON.stringify(mcpServers)},
  }`;
};

const tercet = useTercet(async () => {
  await Promise.all([authority.start(), crm.start(), wiki.start()]);
  return { env, config: configWith(APP_PAGE) };
});

afterEach(() => {
  Object.assign(authority, { expiresIn: 3600, beforeToken: () => undefined });
  crm.beforeCall = () => undefined;
});

const connection = async (user, server = 'crm') =>
  (await user.gql('{ connections { server connected signInUrl } }')).connections.find((one) => one.server === server);
const linkOf = async (user, server = 'crm') => (await connection(user, server)).signInUrl;
const call = (user, name) => perform(tercet, user, name, {});
const whoami = async (user, server = 'crm') => (await call(user, `${server}__whoami`)).card.data.result;
const offeredIn = (run) =>
  tercet.model.requestsFor(run.input.text).find(({ stage }) => stage === 'execution').functions;
const disconnect = (user, server = 'crm') =>
  user.gql('mutation ($server: String!) { disconnect(server: $server) }', { server });
const complete = (user, url) =>
  user.gql('mutation ($url: String!) { completeSignIn(url: $url) { server connected } }', { url });

/** A user who has signed in to crm, and the name of their account there. */
async function connected(user = tercet.user(), account = `account-${randomUUID()}`) {
  expect((await fetch(await authorize(await linkOf(user), account))).status).toBe(200);
  return [user, account];
}

describe('a server with oauth', () => {
  it('is called by two users, each as themselves and with their own tools', async () => {
    const [[alice], [bob]] = [await connected(undefined, 'boss'), await connected(undefined, 'clerk')];

    const [first, second] = await Promise.all([call(alice, 'crm__add_contact'), call(bob, 'crm__add_contact')]);

    expect(crm.effects.toSorted()).toEqual(['add_contact by boss', 'add_contact by clerk']);
    expect(await Promise.all([whoami(alice), whoami(bob)])).toEqual(['boss', 'clerk']);
    expect(offeredIn(first.run)).toContain('crm__fire');
    expect(offeredIn(second.run).filter((name) => /^crm__(fire|sign_in)/.test(name))).toEqual([]);
    expect([...authority.clients.keys()]).toEqual(['our-app', 'client-1']);
  });

  it('gives a user who is not connected a card whose link connects them, though it lists no tools', async () => {
    const alice = tercet.user();

    const { card, run } = await call(alice, 'crm__sign_in');
    expect(offeredIn(run).filter((name) => name.startsWith('crm'))).toEqual(['crm__sign_in']);
    expect(await call(alice, 'crm__whoami')).toMatchObject({ status: 'FAILED', card: fitting(card) });
    const { url } = card.actions[0];
    expect(JSON.stringify(tercet.model.requests.map(({ body }) => body))).not.toContain(url.split('/').at(-1));

    await fetch(await authorize(url, 'alice'));
    expect(await connection(alice)).toEqual({ server: 'crm', connected: true, signInUrl: null });
    expect(await whoami(alice)).toBe('alice');
  });

  it('offers the tools that it lists to anyone, and answers a call with the card instead of a question', async () => {
    const { run, ...refused } = await call(tercet.user(), 'wiki__add_contact');

    expect(offeredIn(run)).toEqual(expect.arrayContaining(['wiki__add_contact', 'wiki__sign_in']));
    expect(refused).toMatchObject({ status: 'FAILED', preview: undefined, card: { type: 'sign_in_card.v1' } });
    expect(wiki.requests).toEqual([]);
  });

  it('tells users of one id apart by their tenant', async () => {
    const [acme, globex] = ['acme', 'globex'].map((tenant) => tercet.user({ userId: 'pat', claims: { tenant } }));
    await connected(acme, 'pat-of-acme');
    expect(await whoami(acme)).toBe('pat-of-acme');

    expect((await call(globex, 'crm__whoami')).card.type).toBe('sign_in_card.v1');
    expect(await disconnect(globex)).toEqual({ disconnect: false });
    await connected(globex, 'pat-of-globex');
    expect([await whoami(acme), await whoami(globex)]).toEqual(['pat-of-acme', 'pat-of-globex']);
  });

  it('asks for the scope that a call lacked, together with those already given', async () => {
    const [alice, account] = await connected();

    const { card } = await call(alice, 'crm__export_all');
    expect([card.data.needsMoreAccess, crm.requests.filter((name) => name === 'export_all').length]).toEqual([true, 1]);

    await fetch(await authorize(card.actions[0].url, account));
    expect((await call(alice, 'crm__export_all')).card.data.result).toBe('Exported.');
  });

  it('warns if its links are not bound to their users', () => {
    const warned = tercet.server.logs.filter(({ msg }) => msg.includes('oauth.redirectUrl'));

    expect(warned.map(({ msg }) => /"(\w+)"/.exec(msg)[1])).toEqual(['crm']);
  });

  it('does not start without an encryption key', async () => {
    await expect(startServer({ config: configWith(APP_PAGE) })).rejects.toThrow('TERCET_ENCRYPTION_KEY is not set');
  });
});

describe('a sign-in link', () => {
  it('works once, and so does its state', async () => {
    const alice = tercet.user();
    const link = await linkOf(alice);
    const [first, second] = [await authorize(link, 'alice'), await authorize(link, 'somebody-else')];

    const pages = [await fetch(first), await fetch(first), await fetch(second), await fetch(link)];

    expect(pages.map(({ status }) => status)).toEqual([200, 404, 404, 404]);
    expect(await pages[0].text()).toContain(alice.id);
    expect(await whoami(alice)).toBe('alice');
  });

  it('is the same while it is fresh, and expires', async () => {
    const alice = tercet.user();
    const link = await linkOf(alice);
    const back = await authorize(link, 'alice');
    expect(await linkOf(alice)).toBe(link);

    await tercet.sql(`UPDATE tercet.mcp_sign_in SET "expiresAt" = now() WHERE "userId" = $1`, [alice.id]);

    expect([(await fetch(back)).status, (await fetch(link)).status]).toEqual([404, 404]);
    expect(await connection(alice)).toMatchObject({ connected: false, signInUrl: expect.not.stringContaining(link) });
  });

  it('connects nothing if the user declines or another issuer answers, and can then be tried again', async () => {
    const alice = tercet.user();
    const link = await linkOf(alice);

    expect((await fetch(await authorize(link, 'nobody'))).status).toBe(403);
    expect((await fetch((await authorize(link, 'alice')).replace(/iss=[^&]+/, 'iss=another'))).status).toBe(502);
    expect((await connection(alice)).connected).toBe(false);
    expect((await fetch(await authorize(link, 'alice'))).status).toBe(200);
  });

  it('registers Tercet anew after an hour, in case the authorization server has forgotten it', async () => {
    await connected();
    const registered = authority.clients.size;

    await tercet.sql(`UPDATE tercet.mcp_client SET "registeredAt" = now() - interval '1 hour'`);
    await connected();

    expect(authority.clients.size).toBe(registered + 1);
  });

  it('that was passed to somebody else connects nothing, with a redirectUrl', async () => {
    const [alice, bob] = [tercet.user(), tercet.user()];
    const link = await linkOf(alice, 'wiki');

    const bobsPage = await authorize(link, 'bob');
    expect(bobsPage.startsWith(APP_PAGE)).toBe(true);
    await expect(complete(bob, bobsPage)).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await expect(complete(alice, bobsPage)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    const { search } = new URL(await authorize(link, 'bob'));
    expect((await fetch(`${tercet.server.url}/v1/agent/sign-in/callback${search}`)).status).toBe(403);
    for (const user of [alice, bob]) expect((await connection(user, 'wiki')).connected).toBe(false);

    await complete(alice, await authorize(link, 'alice'));
    expect(await whoami(alice, 'wiki')).toBe('alice');
  });
});

describe('a token', () => {
  const refreshesOf = (account) => authority.refreshes.filter((one) => one === account).length;

  it('is refreshed once when two processes need it at the same time', async () => {
    // So short a life that each use needs a refresh.
    authority.expiresIn = 0.001;
    const [alice, account] = await connected();
    const paused = [
      await propose(tercet, alice, 'crm__add_contact', {}),
      await propose(tercet, alice, 'crm__add_contact', {}),
    ];
    const oneAtATime = { env: { TERCET_CONCURRENCY: '1' } };
    const [other] = await Promise.all([tercet.startServer(oneAtATime), tercet.server.restart(oneAtATime)]);
    const [gate, before] = [new Gate(), refreshesOf(account)];
    Object.assign(authority, { expiresIn: 3600, beforeToken: () => gate.pass() });

    await Promise.all(paused.map((run) => alice.approve(run)));
    const taken = `SELECT FROM tercet.run WHERE "leaseUntil" > now() AND caller->>'userId' = $1`;
    await until(async () => (await tercet.sql(taken, [alice.id])).length === 2);
    await gate.reached;
    // Time for the other process to find the token stale too. Its wait for the lock leaves no trace to watch for.
    await sleep(1500);
    gate.open();
    const runs = await Promise.all(paused.map((run) => alice.waitForEnd(run)));
    await Promise.all([other.stop(), tercet.server.restart({ env: { TERCET_CONCURRENCY: '200' } })]);

    expect(runs.map(({ toolCalls }) => toolCalls[0].status)).toEqual(['SUCCEEDED', 'SUCCEEDED']);
    expect([refreshesOf(account) - before, refreshesOf('reused')]).toEqual([1, 0]);
  });

  it('that is refused before a call is renewed, and the call is made', async () => {
    const [alice, account] = await connected();
    const paused = await propose(tercet, alice, 'crm__add_contact', {});
    authority.revoke(account, [authority.accessTokens]);

    const run = await alice.waitForEnd(await alice.approve(paused));

    expect([run.toolCalls[0].status, refreshesOf(account)]).toEqual(['SUCCEEDED', 1]);
  });

  it.each([
    ['a read', 'whoami', 'SUCCEEDED', 2],
    ['an external call', 'add_contact', 'FAILED', 1],
  ])('that is refused with %s is renewed', async (_, tool, status, requests) => {
    const [alice, account] = await connected();
    crm.requests.length = 0;
    crm.beforeCall = () => crm.requests.length === 1 && authority.revoke(account, [authority.accessTokens]);

    expect((await call(alice, `crm__${tool}`)).status).toBe(status);
    expect([crm.requests.length, refreshesOf(account)]).toEqual([requests, 1]);
  });

  it('outlasts an outage of the authorization server, but not its refusal', async () => {
    const [alice, account] = await connected();
    await whoami(alice);
    authority.revoke(account, [authority.accessTokens]);

    authority.beforeToken = () => new Response('Down.', { status: 503 });
    expect((await call(alice, 'crm__whoami')).card.text).toContain('the call was not made');
    authority.beforeToken = () => undefined;
    expect(await whoami(alice)).toBe(account);

    authority.revoke(account);
    expect((await call(alice, 'crm__add_contact')).card.type).toBe('sign_in_card.v1');
    expect((await connection(alice)).connected).toBe(false);
  });

  it('is deleted and revoked by a disconnect, even under a call that waits for approval', async () => {
    const [alice, account] = await connected();
    const paused = await propose(tercet, alice, 'crm__add_contact', {});

    expect(await disconnect(alice)).toEqual({ disconnect: true });
    const run = await alice.waitForEnd(await alice.approve(paused));

    expect(run.toolCalls[0]).toMatchObject({ status: 'FAILED', card: { type: 'sign_in_card.v1' } });
    expect([...authority.refreshTokens.values()].filter((access) => access.account === account)).toEqual([]);
    await connected(alice, 'another-account');
    expect(await whoami(alice)).toBe('another-account');
    await expect(disconnect(alice, 'crn')).rejects.toThrow('Did you mean "crm"?');
  });

  it('is erased with its user, and a sign-in that was under way stores none', async () => {
    const [alice] = await connected();
    const back = await authorize(await linkOf(alice, 'wiki'), 'alice');
    const erase = 'mutation ($id: String!) { eraseUser(userId: $id) { sessions } }';
    authority.beforeToken = async () => {
      await tercet.user({ admin: true }).gql(erase, { id: alice.id });
    };

    await expect(complete(alice, back)).rejects.toMatchObject({ code: 'NOT_FOUND' });

    for (const table of ['mcp_grant', 'mcp_sign_in']) {
      expect(await tercet.sql(`SELECT FROM tercet.${table} WHERE "userId" = $1`, [alice.id])).toEqual([]);
    }
  });

  it("does not open in another user's row", async () => {
    const [[alice], [bob]] = [await connected(), await connected()];

    await tercet.sql(
      'UPDATE tercet.mcp_grant SET secret = (SELECT secret FROM tercet.mcp_grant WHERE "userId" = $1) WHERE "userId" = $2',
      [alice.id, bob.id],
    );

    expect((await call(bob, 'crm__whoami')).card.type).toBe('sign_in_card.v1');
  });

  it('is in no table, log or request to a model, even when the server quotes it', async () => {
    const [alice] = await connected();
    expect((await call(alice, 'crm__show_token')).card.data.result).toBe('Your token is [hidden].');

    const tables = await tercet.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'tercet'`);
    const rows = await Promise.all(tables.map(({ tablename }) => tercet.sql(`SELECT * FROM tercet."${tablename}"`)));
    const values = rows
      .flat()
      .flatMap(Object.values)
      .map((value) => (Buffer.isBuffer(value) ? String(value) : value));
    const everything = JSON.stringify([values, tercet.server.output, tercet.model.requests.map(({ body }) => body)]);
    expect([...authority.secrets, 'the-secret-of-our-app'].filter((secret) => everything.includes(secret))).toEqual([]);
  });
});

it('has connections in REST and in tercet/client', async () => {
  const alice = tercet.user();
  const client = new TercetClient({ url: tercet.server.url, token: alice.token });
  const route = `${tercet.server.url}/v1/agent/connections`;

  const { body: listed } = await alice.get('/v1/agent/connections').expect(200);
  expect(listed).toEqual(await client.connections());
  const url = await authorize(listed[1].signInUrl, 'alice');
  await alice
    .post('/v1/agent/connections')
    .send({ url })
    .expect(200, { server: 'wiki', connected: true, signInUrl: null });
  const deleted = await fetch(`${route}/wiki`, {
    method: 'DELETE',
    headers: { authorization: `Bearer ${alice.token}` },
  });
  const { signInUrl } = await deleted.json();

  expect((await client.completeSignIn(await authorize(signInUrl, 'alice'))).connected).toBe(true);
  await client.disconnect('wiki');
  expect((await connection(alice, 'wiki')).connected).toBe(false);
  expect((await fetch(route)).status).toBe(401);
});

needs('chromium').describe('in a browser', () => {
  const open = useBrowser();

  async function signInFrom(page, server: string, account: string) {
    const opened = page.context().waitForEvent('page');
    await page.getByRole('link', { name: `Sign in to ${server}` }).click();
    const tab = await opened;
    await tab.getByLabel('Account').fill(account);
    await tab.getByRole('button', { name: 'Allow' }).click();
    return tab;
  }

  it('the card signs the user in, and the console disconnects them', async () => {
    const alice = tercet.user();
    const { run } = await call(alice, 'crm__sign_in');
    const page = await open(`${tercet.server.url}/#/chat/${run.sessionId}`);
    await enterConsole(page, alice.token);

    const tab = await signInFrom(page, 'crm', 'alice');
    await tab.getByRole('heading', { name: 'Connected to crm' }).waitFor();
    // A headless page never loses the focus.
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await page.getByText('You are signed in to crm.').waitFor();
    expect(await whoami(alice)).toBe('alice');

    await page.getByRole('link', { name: 'Connections' }).click();
    await page.getByRole('button', { name: 'Disconnect' }).click();
    await page.getByRole('link', { name: 'Sign in to crm' }).waitFor();
  });

  it('the console can be the redirectUrl', async () => {
    await tercet.server.restart({ config: configWith(`${tercet.server.url}/`) });
    const alice = tercet.user();
    const page = await open(`${tercet.server.url}/#/connections`);
    await enterConsole(page, alice.token);

    const tab = await signInFrom(page, 'wiki', 'alice');
    await enterConsole(tab, alice.token);

    await tab.getByRole('region', { name: 'wiki' }).getByText('Connected', { exact: true }).waitFor();
    expect([tab.url(), await whoami(alice, 'wiki')]).toEqual([`${tercet.server.url}/#/connections`, 'alice']);
  });
});
