import { describe, expect, it } from '@jest/globals';
import { call, decide, inboxOf, useCompany, waitForFollowUp } from './support/company.js';
import { Gate, runCli, until } from './support/index.js';
import { newSecret, WebhookReceiver } from './support/webhook-receiver.js';

let all: WebhookReceiver;
let failures: WebhookReceiver;
const company = useCompany(async () => {
  [all, failures] = [await WebhookReceiver.start(), await WebhookReceiver.start()];
  const webhooks = [
    { url: all.url, secret: [newSecret(), all.secret] },
    { url: failures.url, secret: failures.secret, events: ['run.*'] },
  ];
  return { WEBHOOKS: JSON.stringify(webhooks), LIMITS: JSON.stringify({ deliveryTimeoutMs: 20_000 }) };
});
const { staff, toCall } = company;

const typesFor = (user) =>
  all
    .triesFor(user)
    .map(({ type }) => type)
    .sort();
const pending = (user) => company.sql(`SELECT FROM tercet.outbox WHERE data ->> 'userId' = $1`, [user.id]);
const delivered = (user) => until(async () => (await pending(user)).length === 0);
const failed = async (admin) =>
  (await admin.gql('{ failedDeliveries { nodes { id type receiver error attempts nextAttemptAt } } }')).failedDeliveries
    .nodes;
const only = (user, reply) => (notification) =>
  notification.data.userId === user.id ? reply(notification) : undefined;

describe('a notification', () => {
  it('reaches each receiver that takes its type, signed, with ids and no words of the conversation', async () => {
    const { alice, maria, tenant } = staff();
    const asked = call('refund', 60_000);
    const run = await alice.sendUntilEnd(toCall(asked));
    const [approval] = await inboxOf(maria);
    await decide(maria, approval);
    await waitForFollowUp(alice, run);
    await delivered(alice);

    expect(typesFor(alice)).toEqual(['approval.closed', 'approval.requested', 'run.completed', 'run.completed']);
    expect(all.triesFor(alice).find(({ type }) => type === 'approval.closed').data).toMatchObject({
      approvalId: approval.id,
      runId: approval.runId,
      rootSessionId: run.sessionId,
      tenantId: tenant,
      toolName: 'refund',
      approvers: { roles: ['manager'], users: [] },
      status: 'APPROVED',
      decidedBy: maria.id,
    });
    expect([failures.triesFor(alice).length, company.outside().visitsFor(`handler ${alice.id}`).length]).toEqual([
      2, 2,
    ]);
    expect(JSON.stringify(all.tries)).not.toContain(asked.args.key);
    expect([...all.unverified, ...failures.unverified]).toEqual([]);
  });

  it("is sent once for a delegate's question, and for a failure, an unknown outcome and a used-up budget", async () => {
    const alice = company.user();
    const asked = call('refund', 1);
    company.outside().on(asked.args.key, () => 'reset');
    const run = await alice.sendUntilPaused(toCall({ name: 'ask_clerk', args: { task: toCall(asked) } }));
    await alice.approve(run);
    await alice.waitForEnd(run);
    company.model.when('Fail', () => ({ error: { status: 401 } }));
    await alice.sendUntilEnd('Fail');
    const broke = company.user({ userId: alice.id, claims: { budgets: [{ scope: 'user', per: 'day', tokens: 1 }] } });
    for (const text of ['One', 'Two'])
      await expect(broke.send(text)).rejects.toMatchObject({ code: 'BUDGET_EXCEEDED' });
    await delivered(alice);

    expect(typesFor(alice)).toEqual([
      'approval.closed',
      'approval.requested',
      'budget.exceeded',
      'call.outcome_unknown',
      'run.completed',
      'run.failed',
    ]);
  });

  it('is not sent for what rolled back', async () => {
    const { alice } = staff();
    const paused = await alice.sendUntilPaused(toCall(call('refund', 1)));

    // The message cancels the paused run, and then cannot be stored.
    await company.sql(`ALTER TABLE tercet.run ADD CONSTRAINT no_more CHECK ("userId" <> '${alice.id}' OR turn < 2)`);
    await expect(alice.send('Never mind', { sessionId: paused.sessionId })).rejects.toMatchObject({ code: 'INTERNAL' });
    await company.sql('ALTER TABLE tercet.run DROP CONSTRAINT no_more');
    await delivered(alice);

    expect(typesFor(alice)).toEqual(['approval.requested']);
  });

  it('is tried again under the same id, no sooner than it is asked, and follows no redirect', async () => {
    const { alice } = staff();
    const replies = [
      { status: 429, headers: { 'retry-after': '3' } },
      { status: 307, headers: { location: all.url } },
    ];
    failures.reply = only(alice, () => replies.shift());
    await alice.sendUntilEnd('Hello');
    await delivered(alice);

    const tries = failures.triesFor(alice);
    expect(tries.map(({ id }) => id)).toEqual(Array(3).fill(tries[0].id));
    expect(tries[1].at - tries[0].at).toBeGreaterThanOrEqual(3000);
    expect(all.unverified).toEqual([]);
  });

  it('holds up no run and no other receiver while one is slow, and is not sent twice meanwhile', async () => {
    const { alice } = staff();
    const gate = new Gate();
    failures.reply = only(alice, () => gate.pass());

    await Promise.all(Array.from({ length: 40 }, () => alice.sendUntilEnd('Hello')));
    await until(() => all.triesFor(alice).length === 40);
    const claimedUntil = async () => (await company.sql('SELECT max("dueAt") AS at FROM tercet.outbox'))[0].at;
    const first = await claimedUntil();
    await until(async () => (await claimedUntil()) > first);
    expect(failures.triesFor(alice)).toHaveLength(16);

    gate.open();
    await delivered(alice);
    expect(failures.triesFor(alice)).toHaveLength(40);
  });

  it('costs a handler that throws from a timer only that try', async () => {
    const { tenant, admin } = staff();
    const careless = company.user({
      userId: 'careless',
      claims: { tenant, budgets: [{ scope: 'user', per: 'day', tokens: 0 }] },
    });
    await expect(careless.send('Hello')).rejects.toMatchObject({ code: 'BUDGET_EXCEEDED' });

    await until(async () => (await failed(admin))[0]?.attempts > 1);
    expect(company.server.process.running).toBe(true);
  });

  it('is sent again by the next worker when one dies with it', async () => {
    const { alice } = staff();
    const gate = company.outside().holdFirst(`handler ${alice.id}`);
    await alice.sendUntilPaused(toCall(call('refund', 1)));
    await gate.reached;
    await company.server.kill();
    await company.server.start();
    await delivered(alice);

    const [first, ...others] = company
      .outside()
      .visitsFor(`handler ${alice.id}`)
      .map(({ what }) => what);
    expect(others).toEqual([first]);
  });

  it("is given up at a 410, listed for its tenant's admins without secrets, and delivered when one asks", async () => {
    const { alice, admin } = staff();
    failures.reply = only(alice, () => ({ status: 410 }));
    await alice.sendUntilEnd('Hello');
    const delivery = await until(async () => (await failed(admin))[0]);
    const redeliver = (user) => user.gql(`mutation { redeliver(id: "${delivery.id}") }`);

    expect(delivery).toMatchObject({
      type: 'run.completed',
      error: 'It answered 410.',
      attempts: 1,
      nextAttemptAt: null,
    });
    expect(delivery.receiver + company.server.output).not.toContain('token-in-path');
    expect(await failed(staff().admin)).toEqual([]);
    await expect(redeliver(staff().admin)).rejects.toMatchObject({ code: 'NOT_FOUND' });

    failures.reply = () => undefined;
    await redeliver(admin);
    await delivered(alice);
    expect(failures.triesFor(alice).map(({ id }) => id)).toEqual([delivery.id, delivery.id]);
  });

  it('is given up after limits.deliveryRetryMs of a handler that hangs, and goes when its user is erased', async () => {
    await company.server.restart({
      env: { LIMITS: JSON.stringify({ deliveryTimeoutMs: 300, deliveryRetryMs: 1000 }) },
    });
    const { alice, admin } = staff();
    company.outside().on(`handler ${alice.id}`, () => new Gate().pass());
    await alice.sendUntilEnd(toCall(call('refund', 60_000)));

    const delivery = await until(async () =>
      (await failed(admin)).find(({ receiver, nextAttemptAt }) => receiver === 'handler approval.*' && !nextAttemptAt),
    );
    expect(delivery.error).toContain('limits.deliveryTimeoutMs');
    await admin.gql('mutation ($id: String!) { eraseUser(userId: $id) { sessions } }', { id: alice.id });
    expect(await pending(alice)).toEqual([]);
  });
});

it('names each mistake in on and webhooks at the start, and no secret', async () => {
  const start = async (config) => {
    const env = { DATABASE_URL: company.database.url, PORT: '0' };
    const { code, stdout, stderr } = await runCli(['serve'], { config: `export default ${config}`, env });
    expect(code).not.toBe(0);
    return stdout + stderr;
  };

  const output = await start(`{ webhooks: [{ url: 'ftp://example.com', secret: 'hunter2hunter2' }] }`);
  expect(output).toMatch(/webhooks\[0\].url must be an http.*webhooks\[0\].secret must be "whsec_"/s);
  expect(output).not.toContain('hunter2');
  expect(await start(`{ on: { 'approval.request': () => {} } }`)).toContain('Did you mean "approval.requested"?');
});
