import { beforeAll, expect, it } from '@jest/globals';
import { createEvent, listEvents, useTercet } from './support/index.js';

const tercet = useTercet({
  config: `export default {
    identify: (claims) => ({ userId: claims.sub, tenantId: claims.org, admin: claims.scope === 'tercet:admin', attributes: {} }),
  }`,
});
const notFound = { code: 'NOT_FOUND' };
let alice, done, paused;

beforeAll(async () => {
  alice = tercet.user({ userId: 'alice', claims: { org: 'acme' } });
  tercet.model.when('book', { calls: [createEvent('Secret')] }).when('list', { calls: [listEvents] });
  done = await alice.sendUntilPaused('book', { requestId: 'key' });
  await alice.approve(done);
  await alice.waitForEnd(done);
  expect(await alice.calendar()).toMatchObject([{ title: 'Secret' }]);
  expect(JSON.stringify(await alice.sendUntilEnd('list'))).toContain('Secret');
  paused = await alice.sendUntilPaused('book', { sessionId: done.sessionId });
});

it.each([
  ['another user', { userId: 'bob', claims: { org: 'acme' } }],
  ['the same user id in another tenant', { userId: 'alice', claims: { org: 'other' } }],
  ['the same user id with no tenant', { userId: 'alice' }],
  ["another tenant's admin", { admin: true, claims: { org: 'other' } }],
])('shows %s nothing, in any operation or tool', async (_, who) => {
  const stranger = tercet.user(who);
  const { sessionId } = paused;

  expect([await stranger.session(sessionId), await stranger.run(paused)]).toEqual([null, null]);
  expect([await stranger.pendingApprovals(), await stranger.calendar()]).toEqual([[], []]);
  expect((await stranger.gql('{ sessions { nodes { id } } }')).sessions.nodes).toEqual([]);
  await expect(stranger.send('hello', { sessionId, whenBusy: 'REPLACE' })).rejects.toMatchObject(notFound);
  await expect(stranger.approve(paused)).rejects.toMatchObject(notFound);
  await expect(stranger.cancel(paused)).rejects.toMatchObject(notFound);
  await expect(stranger.retry(paused)).rejects.toMatchObject(notFound);
  await expect(stranger.events(done)).rejects.toMatchObject(notFound);
  await expect(stranger.followSession(sessionId).all()).rejects.toMatchObject(notFound);
  expect(await stranger.deleteSession(sessionId)).toBe(false);

  const own = await stranger.sendUntilEnd('list', { requestId: 'key' });
  expect(own.toolCalls).toMatchObject([{ name: 'list_calendar_events', status: 'SUCCEEDED' }]);
  expect(JSON.stringify(own)).not.toContain('Secret');
  expect(await alice.run(paused)).toMatchObject({ status: 'AWAITING_APPROVAL' });
});

it.each([
  ['their tenant', { org: 'acme' }],
  ['all tenants', {}],
])('lets an admin of %s read and cancel a run, but not decide or speak in it', async (_, claims) => {
  const admin = tercet.user({ admin: true, claims });
  const run = await alice.sendUntilPaused('book');

  await expect(admin.approve(run)).rejects.toMatchObject(notFound);
  await expect(admin.send('hello', { sessionId: run.sessionId })).rejects.toMatchObject(notFound);
  expect(await admin.cancel(run)).toMatchObject({ status: 'CANCELLED', input: { text: 'book' } });
  expect((await admin.events(run)).at(-1)).toMatchObject({ outcome: 'CANCELLED' });
});
