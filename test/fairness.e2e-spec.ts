import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { describe, expect, it } from '@jest/globals';
import { newKey, sendAndApprove, use, useFleet } from './support/fleet/index.js';
import { Gate, needs, until, type User, useTercet } from './support/index.js';
import { attach, redBlue, tone, transcribe } from './support/media.js';

describe('beside a neighbour who takes all that there is', () => {
  const tercet = useTercet({
    env: { TERCET_CONCURRENCY: '16', TERCET_POOL_SIZE: '8', TERCET_ASR_COMMAND: 'echo heard' },
    config: `
      const tool = (name, effect, more) => ({ name, description: name, input: { type: 'object' }, effect, execute: () => 'done', ...more });
      const blocked = (_, { db }) => db.query('SELECT pg_advisory_xact_lock_shared(1)');
      export default {
        identify: ({ sub, tenant, scope }) => ({ userId: sub, tenantId: tenant, admin: Boolean(scope) }),
        limits: { uploadsPerMinute: 3, transcriptionsPerMinute: 1, userUploadBytes: 500, replyCalls: 90, replyChars: 50_000 },
        agents: { brief: { limits: { runWorkingMs: 2000 } }, thrifty: { limits: { runTokens: 500 } } },
        tools: [
          tool('blocked_write', 'database', { approval: 'never', execute: blocked }),
          tool('blocked_preview', 'external', { preview: blocked }),
          tool('write', 'database', { approval: 'never', execute: (_, { db }) => db.query('SELECT 1') }),
          tool('slow', 'external', { approval: 'never', execute: () => new Promise((done) => setTimeout(done, 200)) }),
          tool('stray', 'read', { execute: () => new Promise(() => setTimeout(() => { throw new Error('From a timer'); })) }),
        ],
      };`,
  });
  const inTenant = (tenant?: string) => tercet.user({ claims: { tenant } });
  const many = (user: User, count: number, text: string) =>
    Promise.all(Array.from({ length: count }, () => user.send(text)));

  it.each([
    ['another tenant', 'noisy', 'quiet'],
    ['another user of the tenant', 'shared', 'shared'],
    ['another user, with no tenants', undefined, undefined],
  ])('%s is answered while the slow runs go on', async (_, noisyTenant, quietTenant) => {
    const [gate, text, noisy] = [new Gate(), randomUUID(), inTenant(noisyTenant)];
    tercet.model.when(text, { answer: { text: [gate, 'At last.'] } });
    const flood = await many(noisy, 60, text);
    await until(() => tercet.model.requestsFor(text).length >= 16);

    expect((await inTenant(quietTenant).sendUntilEnd('Hello')).status).toBe('COMPLETED');
    expect(tercet.model.requestsFor(text)).toHaveLength(16);

    gate.open();
    for (const run of flood) expect((await noisy.waitForEnd(run)).status).toBe('COMPLETED');
  });

  it.each(['blocked_write', 'blocked_preview'])(
    "another tenant's database tool runs while calls of %s hold their connections",
    async (name) => {
      const [noisy, holder] = [inTenant('noisy'), new pg.Client(tercet.database.url)];
      await holder.connect();
      await holder.query('SELECT pg_advisory_lock(1)');
      tercet.model.when(name, { calls: [{ name }] }).when('Write', { calls: [{ name: 'write' }] });
      const blocked = async () =>
        (
          await tercet.sql(
            `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`,
          )
        ).length;
      const flood = await many(noisy, 12, name);
      await until(async () => (await blocked()) === 4);
      const behind = await noisy.send('Write', { agent: 'brief' });

      expect((await inTenant('quiet').sendUntilEnd('Write')).toolCalls).toMatchObject([{ status: 'SUCCEEDED' }]);
      expect(await blocked()).toBe(4);

      // Longer than the run behind them may work.
      await sleep(2200);
      await holder.end();
      for (const run of flood) await noisy.waitForStatus(run, 'COMPLETED', 'AWAITING_APPROVAL');
      expect(await noisy.waitForEnd(behind)).toMatchObject({
        status: 'COMPLETED',
        toolCalls: [{ status: 'SUCCEEDED' }],
      });
    },
  );

  it("a throw in a tool's timer fails that call, and not the process", async () => {
    tercet.model.when('Stray', { calls: [{ name: 'stray' }] });

    expect((await inTenant().sendUntilEnd('Stray')).toolCalls).toMatchObject([{ status: 'FAILED' }]);
    expect(tercet.server.process.running).toBe(true);
  });

  it("a run's time is checked between the calls of one reply", async () => {
    tercet.model.when('Eighty', {
      calls: Array.from({ length: 80 }, (_, index) => ({ name: 'slow', args: { index } })),
    });

    const { error, toolCalls } = await inTenant().sendUntilEnd('Eighty', { agent: 'brief' });

    expect(error.message).toContain('limits.runWorkingMs');
    expect(toolCalls.filter(({ status }) => status === 'SUCCEEDED').length).toBeLessThanOrEqual(10);
  });

  it.each([
    ['replyChars', 'default', { answer: { text: Array(100).fill('word '.repeat(200)), end: 'silence' } }],
    ['runTokens', 'thrifty', { answer: { text: Array(10).fill('word '.repeat(200)), end: 'silence' } }],
    ['replyCalls', 'default', { calls: Array(91).fill({ name: 'write' }) }],
  ])('a reply is stopped at limits.%s', async (limit, agent, turn) => {
    tercet.model.when(limit, turn);

    expect((await inTenant().sendUntilEnd(limit, { agent })).error).toEqual({
      code: 'LIMIT_REACHED',
      message: expect.stringContaining(limit),
    });
  });

  it('uploads have a quota, which deleting a chat frees, and a rate', async () => {
    const [user, image] = [inTenant(), await redBlue().png().toBuffer()];
    const upload = async () => (await user.post('/v1/agent/attachments').attach('file', image, 'a.png')).body;
    const { sessionId } = await user.sendUntilEnd('Look', { attachmentIds: [(await attach(user, image)).id] });

    expect(await upload()).toMatchObject({
      code: 'TOO_LARGE',
      detail: expect.stringContaining('limits.userUploadBytes'),
    });
    await user.deleteSession(sessionId);
    expect(await upload()).toMatchObject({ mimeType: 'image/jpeg' });
    expect(await upload()).toMatchObject({
      code: 'RATE_LIMITED',
      detail: expect.stringContaining('limits.uploadsPerMinute'),
    });
  });

  needs('ffmpeg').it('transcriptions have a rate, and are in the ledger', async () => {
    const [user, recording] = [inTenant(), await tone('wav')];

    await transcribe(user, recording).expect(200);
    expect((await transcribe(user, recording)).body.detail).toContain('limits.transcriptionsPerMinute');

    const { usage } = await tercet.user({ admin: true }).gql('{ usage(groupBy: [USER]) { userId requests audioMs } }');
    const { requests, audioMs } = usage.find(({ userId }) => userId === user.id);
    expect(requests).toBe(1);
    expect(audioMs).toBeGreaterThan(100);
  });
});

describe('a tool that kills each worker that takes it', () => {
  const fleet = useFleet('Postgres');

  it('fails its own run, and none of those beside it', async () => {
    const alice = (await fleet.start('api')).user();
    let worker = await fleet.start('worker');
    const [killer, gate] = [newKey(), new Gate()];
    const keys = [newKey(), newKey(), newKey()];
    // They are in their tools at each of the first deaths, and then take a moment like any tool.
    for (const key of keys)
      fleet.outside.on(key, () => (fleet.outside.visitsFor(key).length <= 3 ? new Gate().pass() : sleep(300)));
    fleet.model.when('Bystander', { answer: { text: [gate, 'Here.'] } });
    fleet.outside.on(killer, async () => {
      const round = fleet.outside.visitsFor(killer).length;
      await until(() => round > 3 || keys.every((key) => fleet.outside.visitsFor(key).length >= round));
      await worker.kill();
      worker = await fleet.start('worker');
    });
    const beside = await Promise.all(
      [...keys.map((key) => use('look_up', key)), 'Bystander'].map((text) => alice.send(text)),
    );
    const guilty = await sendAndApprove(alice, 'write_row', killer);

    await until(async () => (await alice.run(guilty)).status === 'FAILED', { timeoutMs: 150_000 });
    gate.open();

    for (const run of beside) expect((await alice.waitForEnd(run)).status).toBe('COMPLETED');
  }, 200_000);
});
