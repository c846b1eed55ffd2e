import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { TercetClient } from '../src/client/index.js';
import { runCli, tempDir, until, type User, useTercet } from './support/index.js';
import { said, Thread } from './support/thread.js';

const SUSPENDED = join(tempDir(), 'suspended');
writeFileSync(SUSPENDED, '');
const suspend = (user: User) => appendFileSync(SUSPENDED, `${user.id}\n`);

const tercet = useTercet({ config: 'test/fixtures/agents.config.mjs', env: { SUSPENDED } });
const userWith = (claims: object, userId?: string) => tercet.user({ userId, claims: { ...claims } });
const agentOf = async (user: User, { id }) =>
  (await user.gql('query ($id: ID!) { run(id: $id) { agent } }', { id })).run.agent;
const namesOf = async (user: User) => (await user.gql('{ agents { name } }')).agents.map(({ name }) => name);

async function everythingKept(): Promise<string> {
  const tables = await tercet.sql(
    `SELECT schemaname || '.' || tablename AS name FROM pg_tables WHERE schemaname LIKE 'tercet%'`,
  );
  const rows = await Promise.all(tables.map(({ name }) => tercet.sql(`SELECT row::text FROM ${name} row`)));
  return JSON.stringify(rows) + tercet.server.output;
}

describe('choosing an agent', () => {
  it('lists those that exist to the caller, over GraphQL, REST, CopilotKit and the client', async () => {
    const [plain, accountant] = [userWith({}), userWith({ roles: ['finance'] })];
    const client = new TercetClient({ url: tercet.server.url, token: accountant.token });

    expect(await namesOf(plain)).toEqual(['default', 'support', 'clerk', 'desk', 'teller', 'tenant']);
    expect(await client.agents()).toContainEqual({ name: 'finance', description: 'Gives refunds.' });
    expect((await accountant.get('/v1/agent/agents')).body).toEqual(await client.agents());
    expect(Object.keys((await accountant.get('/v1/copilotkit/info')).body.agents)).toEqual(await namesOf(accountant));
    expect((await accountant.gql('{ viewer { roles } }')).viewer.roles).toEqual(['finance']);
    expect((await plain.gql('{ viewer { roles } }')).viewer.roles).toEqual([]);
  });

  it.each([
    ['finance', ['finance']],
    [
      [7, { id: 1 }, 'a'],
      ['7', 'a'],
    ],
    [{ a: 1 }, []],
  ])('takes the roles %j as %j', async (roles, taken) => {
    expect((await userWith({ roles }).gql('{ viewer { roles } }')).viewer.roles).toEqual(taken);
  });

  it('gives it the shared instructions, then its own, and only its tools', async () => {
    tercet.model.when('my orders', { calls: [{ name: 'search_orders' }] });

    await userWith({}).sendUntilEnd('Find my orders', { agent: 'support' });

    const [intent, execution] = tercet.model.requestsFor('my orders');
    expect(intent!.system).toContain('House rules.\n\nYou are support.');
    expect(intent!.system).not.toContain('refund');
    expect(execution!.functions).toEqual(['search_orders', 'update_todos']);
  });

  it("stays with a session's last agent until a message names another", async () => {
    const user = userWith({});
    const { sessionId } = await user.sendUntilEnd('One', { agent: 'support' });
    const agents = [];
    for (const agent of [undefined, 'default', undefined])
      agents.push(await agentOf(user, await user.sendUntilEnd('More', { sessionId, agent })));

    expect(agents).toEqual(['support', 'default', 'default']);
  });

  it('takes it from the address over AG-UI and CopilotKit, and from the body over REST', async () => {
    const user = userWith({});
    const runOf = async (path: string) => {
      const stream = await new Thread(tercet.server, user).open({ messages: [said('Hello')] }, path);
      return { id: (await stream.end()).events[0].metadata.runId };
    };

    expect(await agentOf(user, await runOf('/v1/agent/ag-ui?agent=support'))).toBe('support');
    expect(await agentOf(user, await runOf('/v1/copilotkit/agent/clerk/run'))).toBe('clerk');
    expect((await user.post('/v1/agent/runs').send({ text: 'Hello', agent: 'support' })).body).toMatchObject({
      agent: 'support',
      trigger: 'MESSAGE',
    });
  });
});

/** The code and the words with which each transport refuses a message. */
async function refusals(user: User, text: string, agent: string) {
  const input = { threadId: 'thread', runId: 'run', messages: [said(text)] };
  const graphql = await user.send(text, { agent }).catch((error) => error);
  const others = await Promise.all([
    user.post('/v1/agent/runs').send({ text, agent }),
    user.post(`/v1/agent/ag-ui?agent=${agent}`).send(input),
    user.post(`/v1/copilotkit/agent/${agent}/run`).send(input),
  ]);
  expect((await user.gql('{ sessions { nodes { id } } }')).sessions.nodes).toEqual([]);
  return [
    ...new Set([`${graphql.code} ${graphql.message}`, ...others.map(({ body }) => `${body.code} ${body.detail}`)]),
  ];
}

describe('a message that is refused, alike on every transport and with nothing stored', () => {
  it.each(['finance', 'nobody', 'constructor'])('is one to the agent %s', async (agent) => {
    expect(await refusals(userWith({}), 'Hello', agent)).toEqual([
      expect.stringMatching(`^NOT_FOUND .*There is no agent "${agent}"`),
    ]);
  });

  it.each([
    ['Something forbidden', /^FORBIDDEN .*Not with support.$/],
    ['The gate returns false', /^FORBIDDEN /],
    ['The gate throws', /^INTERNAL .*beforeRun threw an error/],
  ])('is one that beforeRun stops: %s', async (text, words) => {
    expect(await refusals(userWith({}), text, 'support')).toEqual([expect.stringMatching(words)]);
  });

  it.each([
    ['throws', /^INTERNAL .*"troubled" threw an error/],
    ['hangs', /^INTERNAL .*"troubled" did not return within 1500 ms \(limits.configFunctionMs\)/],
    ['refuses', /^FORBIDDEN .*Your plan has no such agent/],
    ['misspells', /^INTERNAL .*"troubled": stages.execution.apikey is not a known key. Did you mean "apiKey"/],
    ['lists a missing tool', /^INTERNAL .*"troubled": It lists the tool "refnud".*Did you mean "refund"/],
    ['returns text', /^INTERNAL .*"troubled": The top level must be an object/],
  ])("is one whose agent's function %s", async (trouble, words) => {
    const user = userWith({ trouble });

    expect(await refusals(user, 'Hello', 'troubled')).toEqual([expect.stringMatching(words)]);
    expect((await user.sendUntilEnd('Hello')).status).toBe('COMPLETED');
    expect(await everythingKept()).not.toContain('0123456789');
  });

  it('leaves in the log why a function threw', () => {
    expect(tercet.server.output).toContain('threw: The vault refused [hidden]');
  });
});

describe('beforeRun', () => {
  it('is asked again for a retry, but not for a message that was already accepted', async () => {
    const user = userWith({});
    tercet.model.when('Fail once', () => ({ error: { status: 401 } }));
    const run = await user.sendUntilEnd('Fail once', { requestId: 'one' });
    suspend(user);

    await expect(user.retry(run)).rejects.toMatchObject({ code: 'FORBIDDEN' });
    expect((await user.send('Fail once', { requestId: 'one' })).id).toBe(run.id);
  });
});

describe('tenants', () => {
  const seenWith = ({ headers, model, system }) =>
    [headers.authorization, model, /You work for \w+/.exec(system)?.[0]].join();

  it('each reach the model with their own key and instructions, when their runs interleave', async () => {
    tercet.model.when('Interleaved', {
      calls: [{ name: 'refund' }],
      answer: { text: ['It ', 'is ', 'done.'], paceMs: 20 },
    });
    const tenants = Array.from({ length: 12 }, (_, index) => (index % 2 ? 'acme' : 'globex'));

    await Promise.all(
      tenants.map(async (tenant) => {
        const user = userWith({ tenant });
        await user.waitForEnd(
          await user.approve(await user.sendUntilPaused(`Interleaved for ${tenant}`, { agent: 'tenant' })),
        );
      }),
    );

    for (const tenant of ['acme', 'globex']) {
      const requests = tercet.model.requestsFor(`Interleaved for ${tenant}`);
      expect(requests.map(seenWith)).toEqual(
        Array(18).fill(`Bearer sk-${tenant}-0123456789,model-of-${tenant},You work for ${tenant}`),
      );
    }
    expect(await everythingKept()).not.toContain('0123456789');
  });

  it('have their summaries written under their own key', async () => {
    const user = userWith({ tenant: 'initech' });
    const isSummary = ({ stage }) => stage === 'summary';
    let sessionId;
    for (let turn = 0; turn < 6; turn++)
      ({ sessionId } = await user.sendUntilEnd('word '.repeat(200), { agent: 'tenant', sessionId }));

    await until(() => tercet.model.requestsFor(isSummary).length > 0);
    expect(tercet.model.requestsFor(isSummary)[0]!.headers.authorization).toBe('Bearer sk-initech-0123456789');
  });

  it('are told where a refused key was set, and never see it', async () => {
    tercet.model.when('Bad key', () => ({ error: { status: 401, message: 'Incorrect API key: sk-hooli-0123456789' } }));

    const { error } = await userWith({ tenant: 'hooli' }).sendUntilEnd('Bad key', { agent: 'tenant' });

    expect(error.message).toContain('Check agents.tenant.stages.intent.apiKey.');
    expect(await everythingKept()).not.toContain('0123456789');
  });
});

describe('a tool that the caller may not use', () => {
  it('is not run when the model calls it all the same', async () => {
    tercet.model.when('Refund anyway', { calls: [{ name: 'refund' }] });

    const { toolCalls, approvals } = await userWith({}).sendUntilEnd('Refund anyway', { agent: 'clerk' });

    expect(toolCalls).toMatchObject([{ status: 'FAILED', card: { text: expect.stringContaining('not on offer') } }]);
    expect(approvals).toEqual([]);
  });

  it('is not run when the role was lost between the question and the approval', async () => {
    tercet.model.when('Refund order', { calls: [{ name: 'refund' }] });
    const before = userWith({ roles: ['refunds'] });
    const run = await before.sendUntilPaused('Refund order', { agent: 'clerk' });

    await userWith({}, before.id).approve(run);

    expect(await before.waitForEnd(run)).toMatchObject({ status: 'COMPLETED', toolCalls: [{ status: 'NOT_RUN' }] });
  });

  it('is not run when the whole agent was withdrawn', async () => {
    tercet.model.when('Refund order', { calls: [{ name: 'refund' }] });
    const user = userWith({ roles: ['finance'] });
    const run = await user.sendUntilPaused('Refund order', { agent: 'finance' });

    suspend(user);
    await user.approve(run);

    expect(await user.waitForEnd(run)).toMatchObject({
      error: { code: 'AGENT_UNAVAILABLE' },
      toolCalls: [{ status: 'NOT_RUN' }],
    });
    await expect(user.retry(run)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  it('is not run by a child that its parent may no longer ask', async () => {
    tercet.model.when('Refund order', { calls: [{ name: 'refund' }] });
    tercet.model.when('At the desk', { calls: [{ name: 'ask_default', args: { task: 'Refund order' } }] });
    const before = userWith({ roles: ['refunds'] });
    const run = await before.sendUntilPaused('At the desk', { agent: 'desk' });

    await userWith({}, before.id).approve(run);

    expect((await before.waitForEnd(run)).toolCalls[0].card.data).toMatchObject({
      code: 'AGENT_UNAVAILABLE',
      changes: [{ status: 'NOT_RUN' }],
    });
  });

  it.each(['clerk', 'teller'])("cannot be reached through its card's button, with the agent %s", async (agent) => {
    tercet.model.when('Hold it', { calls: [{ name: 'hold' }] });
    const before = userWith({ roles: ['refunds'] });
    const [call] = (await before.sendUntilEnd('Hold it', { agent })).toolCalls;

    await expect(userWith({}, before.id).press(call, 'release')).rejects.toMatchObject({ code: 'FORBIDDEN' });
    expect((await before.press(call, 'release')).data).toEqual({ released: true });
  });

  it('includes a delegate that does not exist to them', async () => {
    tercet.model.when('Who helps', { calls: [{ name: 'search_orders' }] });
    await userWith({}).sendUntilEnd('Who helps me', { agent: 'support' });
    await userWith({ roles: ['finance'] }).sendUntilEnd('Who helps us', { agent: 'support' });

    const offered = (text: string) => tercet.model.requestsFor(text)[1]!.functions.includes('ask_finance');
    expect([offered('Who helps me'), offered('Who helps us')]).toEqual([false, true]);
  });
});

it.each([
  [`{ 'no good': {} }`, /Agent "no good": a name is a letter/],
  [`{ a: { delegates: ['finanse'] }, finance: {} }`, /Agent "a": delegates names "finanse".*Did you mean "finance"/],
  [`{ a: { tools: ['send_mail'] } }`, /Agent "a": It lists the tool "send_mail", which is not registered/],
  [`{ a: { limits: { jsonBodyBytes: 1 } } }`, /Agent "a": limits.jsonBodyBytes is not a known key/],
  [`{ a: 'You are helpful.' }`, /Agent "a": The top level must be an object/],
])('does not start with the agents %s', async (agents, words) => {
  const env = { DATABASE_URL: tercet.database.url, PORT: '0' };
  const { code, stderr } = await runCli(['serve'], { config: `export default { agents: ${agents} }`, env });

  expect([code, stderr]).toEqual([1, expect.stringMatching(words)]);
});
