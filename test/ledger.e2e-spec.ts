import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { Gate, until, type User, useTercet } from './support/index.js';

const tercet = useTercet({ config: 'test/fixtures/spend.config.mjs' });

function newTenant(claims = {}) {
  const tenant = randomUUID();
  const member = (userId?: string) => tercet.user({ userId, claims: { tenant, ...claims } });
  return { tenant, member, admin: tercet.user({ admin: true, claims: { tenant } }) };
}

async function usageOf(admin: User, args = '') {
  const fields =
    'tenantId userId agent model day requests estimatedRequests inputTokens outputTokens cachedInputTokens cost';
  return (await admin.gql(`{ usage${args && `(${args})`} { ${fields} } }`)).usage;
}
const auditOf = async (admin: User) =>
  (
    await admin.gql('{ auditLog(first: 200) { nodes { actor action toolName runId userId } } }')
  ).auditLog.nodes.toReversed();
const totalled = () => until(async () => (await tercet.sql('SELECT FROM tercet.new_spend')).length === 0);
const saying = (text: string, input: number, output: number) => () => ({
  text,
  usage: { inputTokens: input, outputTokens: output },
});

describe('the ledger', () => {
  it("has the provider's own count, over retries, fallbacks, summaries and children, before and after it is totalled", async () => {
    const { member, admin } = newTenant();
    const provider = { requests: 0, inputTokens: 0, outputTokens: 0 };
    tercet.model.when(
      ({ body }) => JSON.stringify(body).includes('Counted'),
      ({ text, model, stage, attempt, results }) => {
        provider.requests += 1;
        if (text.startsWith('Counted fallback') && model === 'main' && stage !== 'summary')
          return { error: { status: 503 } };
        const usage = { inputTokens: 100 + provider.requests, outputTokens: provider.requests };
        provider.inputTokens += usage.inputTokens;
        provider.outputTokens += usage.outputTokens;
        if (text === 'Counted child' && stage === 'intent')
          return { calls: [{ name: 'plan', args: { todos: [] } }], usage };
        if (text === 'Counted child' && stage === 'execution') {
          if (attempt === 1 && results.length === 0) return { text: '', usage };
          if (results.length === 0) return { calls: [{ name: 'ask_helper', args: { task: 'Counted task' } }], usage };
        }
        return { text: 'Fine.', usage };
      },
    );
    const user = member();
    const { sessionId } = await user.sendUntilEnd('Counted fallback');
    await user.sendUntilEnd('Counted child', { sessionId });
    for (let turn = 0; turn < 8; turn++) await user.sendUntilEnd(`Counted ${'word '.repeat(200)}`, { sessionId });
    await until(() => tercet.server.output.includes('Older turns were summarized'));

    await until(async () => (await usageOf(admin))[0].requests === provider.requests);
    expect(await usageOf(admin)).toMatchObject([{ ...provider, estimatedRequests: 0 }]);
    await user.deleteSession(sessionId);
    await totalled();
    expect(await usageOf(admin)).toMatchObject([provider]);
    expect((await usageOf(admin, 'groupBy: [AGENT, MODEL]')).map(({ agent, model }) => `${agent} ${model}`)).toEqual([
      'default main',
      'default spare',
      'helper main',
    ]);
  });

  it('prices cached input by itself, and groups by user and day', async () => {
    const { member, admin, tenant } = newTenant();
    const usage = { inputTokens: 1000, outputTokens: 100, cachedInputTokens: 400 };
    tercet.model.when('Priced', () => ({ text: 'Yes.', usage }));
    const user = member();

    await user.sendUntilEnd('Priced');

    const day = new Date().toISOString().slice(0, 10);
    expect(await usageOf(admin, 'groupBy: [TENANT, USER, DAY]')).toMatchObject([
      { tenantId: tenant, userId: user.id, day, model: null, cost: 0.0024 },
    ]);
  });

  it.each([
    [
      'reports none',
      () => ({
        chunks: [{ choices: [{ index: 0, delta: { content: 'Six ch' }, finish_reason: 'stop' }] }, 'data: [DONE]\n\n'],
      }),
    ],
    ['is cancelled half way', () => ({ text: ['Six ch', new Gate()] })],
  ])('records an estimate, marked as one, for a reply that %s', async (text, reply) => {
    const { member, admin } = newTenant();
    tercet.model.when(text, reply);
    const user = member();

    const run = await user.send(text);
    await user.follow(run).waitFor('TEXT_MESSAGE_CONTENT');
    await user.cancel(run);

    const [row] = await until(async () => (await usageOf(admin)).length > 0 && usageOf(admin));
    expect(row).toMatchObject({ requests: 1, estimatedRequests: 1, outputTokens: 2 });
    expect(row.inputTokens).toBeGreaterThan(100);
  });

  it('gives any period exactly, within a day and across days', async () => {
    const { admin, tenant } = newTenant();
    await tercet.sql(
      `INSERT INTO tercet.new_spend SELECT gen_random_uuid(), '2020-01-01T00:00Z'::timestamptz + hour * interval '1 hour', NULL,
        1, 0, 0, 0, 0, false, 0, $1, 'u', 'default', 'intent', 'main', 'succeeded' FROM generate_series(0, 95) hour`,
      [tenant],
    );
    const hoursIn = async ([from, to]) =>
      (await usageOf(admin, `from: "2020-01-0${from}:00:00Z", to: "2020-01-0${to}:00:00Z"`))[0].inputTokens;
    const periods = [
      ['1T03', '1T05'],
      ['1T00', '2T00'],
      ['1T00', '1T05'],
      ['1T22', '2T02'],
      ['1T22', '4T01'],
      ['2T00', '9T00'],
    ];

    expect(await Promise.all(periods.map(hoursIn))).toEqual([2, 24, 5, 4, 51, 72]);
    await totalled();
    expect(await Promise.all(periods.map(hoursIn))).toEqual([2, 24, 5, 4, 51, 72]);
  });

  it("is for admins, who see only their tenant's", async () => {
    const [ours, theirs] = [newTenant(), newTenant()];
    const other = theirs.member();
    await other.deleteSession((await other.sendUntilEnd('Hello')).sessionId);

    expect([await usageOf(ours.admin), await auditOf(ours.admin)]).toEqual([[], []]);
    await expect(usageOf(ours.member())).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await ours.member().get('/v1/admin/audit.csv').expect(403);
  });
});

describe('a budget', () => {
  it.each([
    [{ scope: 'user', per: 'day', tokens: 1000 }, 'COMPLETED'],
    [{ scope: 'tenant', per: 'month', cost: 0.002 }, 'BUDGET_EXCEEDED'],
  ])('%j fails a run before its next call, and then refuses messages', async (budget, forColleague) => {
    const { member } = newTenant({ budgets: [budget] });
    const [user, text] = [member(), randomUUID()];
    tercet.model.when(text, () => ({
      calls: [{ name: 'plan', args: { todos: [] } }],
      usage: { inputTokens: 990, outputTokens: 10 },
    }));

    const run = await user.sendUntilEnd(text);
    expect([run.error.code, tercet.model.requestsFor(text).length]).toEqual(['BUDGET_EXCEEDED', 1]);
    await user.deleteSession(run.sessionId);
    await totalled();

    const refused = await user.post('/v1/agent/runs').send({ text: 'More' }).expect(429);
    expect([refused.body.code, Number(refused.headers['retry-after']) > 0]).toEqual(['BUDGET_EXCEEDED', true]);
    expect((await user.gql('{ viewer { budgets { scope tokensUsed costUsed exceeded } } }')).viewer.budgets).toEqual([
      { scope: budget.scope, tokensUsed: 1000, costUsed: 0.00208, exceeded: true },
    ]);
    expect(
      await member()
        .sendUntilEnd('Hello')
        .then(
          ({ status }) => status,
          ({ code }) => code,
        ),
    ).toBe(forColleague);
  });

  it('that is wrongly written refuses the message', async () => {
    await expect(
      newTenant({ budgets: [{ scope: 'user', per: 'week', tokens: 1 }] })
        .member()
        .send('Hello'),
    ).rejects.toMatchObject({
      code: 'INTERNAL',
      message: expect.stringContaining('per must be "day" or "month"'),
    });
  });

  it('stops 200 runs that race on three workers, passed by no more than the calls in flight', async () => {
    const [slots, each, tokens] = [3, 100, 2000];
    await tercet.server.restart({ role: 'api' });
    const { member, admin } = newTenant({ budgets: [{ scope: 'tenant', per: 'day', tokens }] });
    tercet.model.when('Race', saying('Here.', each - 10, 10));
    const user = member();
    const runs = [];
    for (let batch = 0; batch < 10; batch++)
      runs.push(...(await Promise.all(Array.from({ length: 20 }, () => user.send('Race')))));

    const workers = await Promise.all(
      [1, 2, 3].map(() => tercet.startServer({ role: 'worker', env: { TERCET_CONCURRENCY: String(slots) } })),
    );
    const ends = [];
    for (const run of runs) ends.push(await user.waitForEnd(run));
    await Promise.all(workers.map((worker) => worker.stop()));
    await tercet.server.restart({ role: 'all' });

    const calls = tercet.model.requestsFor('Race').length;
    expect(calls).toBeGreaterThanOrEqual(tokens / each);
    expect(calls).toBeLessThan(tokens / each + 3 * slots);
    expect(ends.filter(({ error }) => error?.code === 'BUDGET_EXCEEDED')).toHaveLength(200 - calls);
    expect(await usageOf(admin)).toMatchObject([{ requests: calls }]);
  }, 180_000);
});

describe('the audit log', () => {
  const SECRET = 'the secret note';

  it('has decisions, effects, presses, cancels and deletions with their real actors, and no word of the chat', async () => {
    const { member, admin } = newTenant();
    const user = member();
    tercet.model.when('Send it', { calls: [{ name: 'send', args: { note: SECRET } }] });
    const run = await user.waitForEnd(await user.approve(await user.sendUntilPaused('Send it')));
    const { sessionId } = run;
    await user.press(run.toolCalls[0], 'recall');
    await user.waitForEnd(await user.reject(await user.sendUntilPaused('Send it', { sessionId }), SECRET));
    await admin.cancel(await user.sendUntilPaused('Send it', { sessionId }));

    await user.deleteSession(sessionId);

    const who = (actor) => ({ [user.id]: 'user', [admin.id]: 'admin' })[actor] ?? actor;
    const entries = await auditOf(admin);
    expect(entries.map(({ actor, action, toolName }) => `${who(actor)} ${action} ${toolName}`)).toEqual([
      'user approval.approved send',
      'user call.succeeded send',
      'user card.pressed send',
      'user approval.rejected send',
      'admin run.cancelled null',
      'null approval.cancelled send',
      'user session.deleted null',
    ]);
    expect(entries[0].runId).toBe(run.id);
    expect(JSON.stringify(await tercet.sql('SELECT audit::text FROM tercet.audit'))).not.toContain(SECRET);
  });

  it("loses an erased user, even one whose last request is recorded late, while the tenant's totals stay", async () => {
    const { member, admin } = newTenant();
    const user = member();
    tercet.model.when('Early', saying('Yes.', 500, 5)).when('Late', () => ({ text: ['Half', new Gate()] }));
    await user.sendUntilEnd('Early');
    await totalled();
    await user.follow(await user.send('Late')).waitFor('TEXT_MESSAGE_CONTENT');

    await admin.gql('mutation ($id: String!) { eraseUser(userId: $id) { sessions } }', { id: user.id });

    await until(async () => (await usageOf(admin))[0].requests === 2);
    await totalled();
    expect(await usageOf(admin, 'groupBy: [USER]')).toMatchObject([{ userId: null, requests: 2 }]);
    expect((await auditOf(admin)).at(-1)).toMatchObject({ actor: admin.id, action: 'user.erased', userId: null });
    const tables = await tercet.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'tercet'`);
    const rows = await Promise.all(
      tables.map(({ tablename }) => tercet.sql(`SELECT row::text FROM tercet.${tablename} row`)),
    );
    expect(JSON.stringify(rows)).not.toContain(user.id);
  });
});

it("exports both as CSV, in which a user's text stays text", async () => {
  const { member, admin } = newTenant();
  const user = member('=HYPERLINK("x"),\nZoë');
  await user.deleteSession((await user.sendUntilEnd('Hello')).sessionId);

  for (const file of ['usage.csv?from=2020-01-01', 'audit.csv']) {
    const { text, headers } = await admin.get(`/v1/admin/${file}`).expect(200);
    expect([text[0], headers['content-type']]).toEqual(['\uFEFF', 'text/csv; charset=utf-8']);
    expect(text).toContain(`,"'=HYPERLINK(""x""),\nZoë",`);
  }
  await admin.get('/v1/admin/usage.csv?from=yesterday').expect(400);
});

it('goes straight to the fallback while a model keeps failing, and back once it answers', async () => {
  const user = tercet.user();
  let isDown = true;
  tercet.model.when('Outage', ({ model }) => (model === 'main' && isDown ? { error: { status: 503 } } : 'Here.'));
  const modelsAsked = async () => {
    const text = `Outage ${randomUUID()}`;
    await user.sendUntilEnd(text);
    return tercet.model.requestsFor(text).map(({ model }) => model);
  };

  expect(await Promise.all([1, 2, 3, 4, 5].map(modelsAsked))).toEqual(Array(5).fill(['main', 'main', 'spare']));
  expect(await modelsAsked()).toEqual(['spare']);

  isDown = false;
  await until(async () => (await modelsAsked()).join() === 'main');
  expect(await modelsAsked()).toEqual(['main']);
});
