import { beforeAll, describe, expect, it } from '@jest/globals';
import { WebSocket } from 'ws';
import { TercetClient } from '../src/client/index.js';
import { fitting } from './support/card-schemas.js';
import { ANSWER, ask, newKey, RELAYED, use, useFleet } from './support/fleet/index.js';
import { type Server, until, type User } from './support/index.js';
import { Thread } from './support/thread.js';

const AGENTS = JSON.stringify({
  default: { delegates: ['finance'], limits: { runDelegations: 3 } },
  finance: { description: 'Pays and refunds.', delegates: ['clerk', 'finance'] },
  clerk: {},
  hasty: { delegates: ['finance', 'impatient'], limits: { delegationMs: 4000 } },
  thrifty: { delegates: ['finance'], limits: { runTokens: 4000 } },
  shallow: { delegates: ['finance'], limits: { delegationDepth: 1 } },
  patient: { delegates: ['impatient'] },
  impatient: { limits: { approvalLifeMs: 1500 } },
});

const fleet = useFleet('Postgres', { AGENTS, WITHOUT_APPROVAL: 'charge', TERCET_LEASE_MS: '6000' });
let server: Server;
let alice: User;

beforeAll(async () => {
  server = await fleet.start('all');
  alice = server.user();
});

async function childrenOf({ id }, user = alice) {
  const fields = 'id sessionId agent trigger status parent { id } approvals { id status }';
  const { run } = await user.gql(`query ($id: ID!) { run(id: $id) { toolCalls { childRun { ${fields} } } } }`, { id });
  return run.toolCalls.flatMap(({ childRun }) => childRun ?? []);
}

async function heldInChild(tool: 'look_up' | 'send_mail', input = {}, user = alice) {
  const key = newKey();
  const gate = fleet.outside.holdFirst(key);
  const run = await user.send(ask('finance', use(tool, key)), input);
  if (tool === 'send_mail') await user.approve(await user.waitForPause(run));
  await gate.reached;
  return { run, key, gate };
}

const toldParent = (key: string) =>
  fleet.model
    .requestsFor(({ text }) => text.startsWith('ask ') && text.includes(key))
    .at(-1)!
    .results.map(({ result }) => result);

describe('a delegated task', () => {
  it('is a run of the other agent, whose answer and usage come up', async () => {
    const [user, key] = [server.user(), newKey()];
    const run = await user.sendUntilEnd(ask('finance', use('look_up', key)));
    const [child] = await childrenOf(run, user);
    const callsIn = ({ usage }) => usage.reduce((sum, { modelCalls }) => sum + modelCalls, 0);

    expect(run).toMatchObject({ answer: { text: RELAYED }, toolCalls: [{ name: 'ask_finance', status: 'SUCCEEDED' }] });
    expect(child).toMatchObject({
      agent: 'finance',
      trigger: 'DELEGATION',
      status: 'COMPLETED',
      parent: { id: run.id },
    });
    expect(toldParent(key)).toEqual([{ agent: 'finance', answer: ANSWER, changes: [] }]);
    expect(fitting(run.toolCalls[0].card).text).toBe(ANSWER);
    expect([callsIn(run), callsIn(await user.run(child))]).toEqual([6, 3]);
    expect((await user.events(run)).filter(({ type }) => type.startsWith('RUN_')).map(({ type }) => type)).toEqual([
      'RUN_STARTED',
      'RUN_FINISHED',
    ]);
  });

  it('is in a session that its user cannot see, write to, delete or retry in', async () => {
    const user = server.user();
    const run = await user.sendUntilEnd(ask('finance', 'Hello'));
    const [child] = await childrenOf(run, user);

    expect((await user.gql('{ sessions { nodes { id } } }')).sessions.nodes).toEqual([{ id: run.sessionId }]);
    expect([await user.session(child.sessionId), await user.deleteSession(child.sessionId)]).toEqual([null, false]);
    await expect(user.send('Hi', { sessionId: child.sessionId, agent: 'clerk' })).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });
    await expect(user.retry(child)).rejects.toMatchObject({ code: 'CONFLICT' });
    expect(await alice.run(child)).toBeNull();
  });

  it('works beside the others of its reply, while the parent holds no worker', async () => {
    const keys = [newKey(), newKey(), newKey()];
    const gates = keys.map((key) => fleet.outside.holdFirst(key));
    const run = await alice.send(ask('finance', ...keys.map((key) => use('look_up', key))));

    await Promise.all(gates.map(({ reached }) => reached));
    await until(
      async () =>
        (await fleet.sql('SELECT FROM tercet.run WHERE id = $1 AND "leaseUntil" IS NULL', [run.id])).length > 0,
    );
    const next = await alice.send('And then this', { sessionId: run.sessionId });
    expect((await alice.run(run)).status).toBe('RUNNING');
    for (const gate of gates) gate.open();

    expect((await alice.waitForEnd(run)).toolCalls.map(({ status }) => status)).toEqual(Array(3).fill('SUCCEEDED'));
    expect((await alice.waitForEnd(next)).status).toBe('COMPLETED');
  });

  it("comes before the parent's later writes", async () => {
    const [childKey, ownKey] = [newKey(), newKey()];
    const calls = [
      { name: 'ask_finance', args: { task: use('write_row', childKey) } },
      { name: 'send_mail', args: { key: ownKey } },
    ];
    fleet.model.when('Pay, then mail', { calls });

    const first = await alice.sendUntilPaused('Pay, then mail');
    expect(first.approvals.map(({ toolCall }) => toolCall.name)).toEqual(['write_row']);
    await alice.approve(first);
    const second = await alice.waitForPause(first);
    expect(await fleet.effects('write_row', childKey)).toBe(1);
    await alice.approve(second);

    expect((await alice.waitForEnd(first)).toolCalls.map(({ status }) => status)).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  });
});

describe("a child's approval", () => {
  it("is the parent's, with the real call, and stands once in each list", async () => {
    const [user, key] = [server.user(), newKey()];
    const run = await user.sendUntilPaused(ask('finance', use('send_mail', key)));
    const real = { runId: run.id, sessionId: run.sessionId, toolCall: { name: 'send_mail', args: { key } } };
    const { adminPendingApprovals } = await server
      .user({ admin: true })
      .gql('{ adminPendingApprovals { nodes { toolCall { args } } } }');

    expect(run.approvals).toMatchObject([real]);
    expect(await user.pendingApprovals()).toMatchObject([real]);
    expect((await user.follow(run).waitFor('RUN_FINISHED')).approvals).toMatchObject([real]);
    expect(adminPendingApprovals.nodes.filter(({ toolCall }) => toolCall.args.key === key)).toHaveLength(1);

    await Promise.all([user.approve(run), user.approve(run)]);
    expect((await user.waitForEnd(run)).answer.text).toBe(RELAYED);
    expect(await fleet.effects('send_mail', key)).toBe(1);
    expect(toldParent(key)).toMatchObject([{ changes: [{ tool: 'send_mail', args: { key }, status: 'SUCCEEDED' }] }]);
  });

  it('comes up through two levels, and an edit goes down', async () => {
    const [key, edited] = [newKey(), newKey()];
    const run = await alice.sendUntilPaused(ask('finance', ask('clerk', use('write_row', key))));

    await expect(alice.approve(run, { key: '' })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    await alice.approve(run, { key: edited });

    expect((await alice.waitForEnd(run)).toolCalls[0].card.data.changes).toMatchObject([{ args: { key: edited } }]);
    expect([await fleet.effects('write_row', key), await fleet.effects('write_row', edited)]).toEqual([0, 1]);
  });

  it("is asked together with its siblings', and each is decided by itself", async () => {
    const keys = [newKey(), newKey()];
    const run = await alice.sendUntilPaused(ask('finance', ...keys.map((key) => use('send_mail', key))));
    expect(run.approvals.map(({ toolCall }) => toolCall.args.key)).toEqual(keys);

    await alice.decide(run, [{ approvalId: run.approvals[0].id, approve: true }]);
    await until(async () => (await childrenOf(run))[0].status === 'COMPLETED');
    expect((await alice.run(run)).status).toBe('AWAITING_APPROVAL');
    await alice.decide(run, [{ approvalId: run.approvals[1].id, approve: false, reason: 'Not that one' }]);

    await alice.waitForEnd(run);
    expect(await Promise.all(keys.map((key) => fleet.effects('send_mail', key)))).toEqual([1, 0]);
    expect(toldParent(keys[1]!)[1]).toMatchObject({
      changes: [{ status: 'NOT_RUN', result: expect.stringContaining('Not that one') }],
    });
  });

  it('has one outcome when it is decided at the child and at the parent at once', async () => {
    for (let round = 0; round < 5; round++) {
      const key = newKey();
      const run = await alice.sendUntilPaused(ask('finance', use('send_mail', key)));
      const [child] = await childrenOf(run);

      const [approved, rejected] = await Promise.allSettled(
        round % 2 ? [alice.approve(child), alice.reject(run)] : [alice.approve(run), alice.reject(child)],
      );

      const won = approved.status === 'fulfilled';
      expect(rejected.status).toBe(won ? 'rejected' : 'fulfilled');
      expect(won ? rejected : approved).toMatchObject({ reason: { code: 'APPROVAL_CLOSED' } });
      expect((await alice.waitForEnd(run)).approvals).toMatchObject([{ status: won ? 'APPROVED' : 'REJECTED' }]);
      expect(await fleet.effects('send_mail', key)).toBe(won ? 1 : 0);
    }
  });

  it.each([
    ['approve', 'APPROVED', 1],
    ['reject', 'REJECTED', 0],
  ])('can be decided at the child alone: %s', async (decision, status, effects) => {
    const key = newKey();
    const run = await alice.sendUntilPaused(ask('finance', use('send_mail', key)));

    await alice[decision]((await childrenOf(run))[0]);

    expect(await alice.waitForEnd(run)).toMatchObject({ status: 'COMPLETED', approvals: [{ status }] });
    expect(await fleet.effects('send_mail', key)).toBe(effects);
  });

  it("expires by the child's limit, and both runs go on", async () => {
    const run = await alice.sendUntilEnd(ask('impatient', use('send_mail', newKey())), { agent: 'patient' });

    expect(run).toMatchObject({
      status: 'COMPLETED',
      approvals: [{ status: 'EXPIRED', toolCall: { status: 'NOT_RUN' } }],
    });
    expect(await childrenOf(run)).toMatchObject([{ status: 'COMPLETED' }]);
  });

  it('is decided over REST', async () => {
    const key = newKey();
    const run = await alice.sendUntilPaused(ask('finance', use('send_mail', key)));

    const { body } = await alice.get(`/v1/agent/runs/${run.id}`);
    expect(body).toMatchObject({
      approvals: [{ toolCall: { name: 'send_mail' } }],
      toolCalls: [{ childRun: { agent: 'finance' } }],
    });
    await alice.post(`/v1/agent/runs/${run.id}/resume`).send({ approve: true }).expect(202);

    await alice.waitForEnd(run);
    expect(await fleet.effects('send_mail', key)).toBe(1);
  });

  it("is an interrupt at the real call for AG-UI's stock client, after a reload too", async () => {
    const [thread, key] = [new Thread(server, alice), newKey()];
    const callOf = (id: string) =>
      thread.agent.messages.flatMap(({ toolCalls = [] }) => toolCalls).find((call) => call.id === id);

    const [interrupt] = (await thread.say(ask('finance', use('send_mail', key)))).outcome.interrupts;
    expect(callOf(interrupt.toolCallId).function).toEqual({ name: 'send_mail', arguments: JSON.stringify({ key }) });
    expect((await thread.post({ messages: [] })).outcome.interrupts).toEqual([interrupt]);

    expect((await thread.resolve({ approved: true })).outcome).toEqual({ type: 'success' });
    expect(thread.agent.messages.at(-1)).toMatchObject({ content: RELAYED });
    expect(await fleet.effects('send_mail', key)).toBe(1);
  });

  it("is among the client's chat's approvals", async () => {
    const [chat, key] = [
      new TercetClient({ url: server.url, token: alice.token, webSocket: WebSocket }).chat(),
      newKey(),
    ];
    const unsubscribe = chat.subscribe(() => undefined);
    await chat.send(ask('finance', use('send_mail', key)));

    const approval = await until(() => chat.getState().approvals[0]);
    expect(approval.toolCall).toMatchObject({ name: 'send_mail', args: { key } });
    await chat.decide(approval, { approve: true });

    await until(() => chat.getState().turns[0]?.status === 'COMPLETED').finally(unsubscribe);
    expect(await fleet.effects('send_mail', key)).toBe(1);
  });
});

describe('an end that comes from above', () => {
  it('cancels every descendant before the cancel returns', async () => {
    const key = newKey();
    const run = await alice.sendUntilPaused(ask('finance', ask('clerk', use('send_mail', key))));

    const cancelled = await alice.cancel(run);

    const [child] = await childrenOf(run);
    const [grandchild] = await childrenOf(child);
    expect([child, grandchild]).toMatchObject(
      Array(2).fill({ status: 'CANCELLED', approvals: [{ status: 'CANCELLED' }] }),
    );
    expect(cancelled.usage.find(({ stage }) => stage === 'INTENT').modelCalls).toBe(3);
    await expect(
      alice.approve({ ...grandchild, approvals: [{ ...grandchild.approvals[0], status: 'PENDING' }] }),
    ).rejects.toMatchObject({ code: 'APPROVAL_CLOSED' });
  });

  it('says what a cancelled child may have done', async () => {
    const { run, key } = await heldInChild('send_mail');

    const { toolCalls } = await alice.cancel(run);

    expect(fitting(toolCalls[0].card).data).toMatchObject({
      code: 'CANCELLED',
      changes: [{ tool: 'send_mail', status: 'OUTCOME_UNKNOWN' }],
    });
    await until(() => fleet.outside.visitsFor(key)[0]!.hungUp);
  });

  it('comes when the user types instead of deciding', async () => {
    const run = await alice.sendUntilPaused(ask('finance', use('send_mail', newKey())));

    await alice.sendUntilEnd('Never mind', { sessionId: run.sessionId });

    expect(await childrenOf(run)).toMatchObject([{ status: 'CANCELLED' }]);
  });

  it('comes when the children take too long, and the parent answers', async () => {
    const { run } = await heldInChild('look_up', { agent: 'hasty' });

    expect(await alice.waitForEnd(run)).toMatchObject({
      status: 'COMPLETED',
      toolCalls: [{ status: 'FAILED', card: { data: { code: 'EXPIRED' } } }],
    });
    expect(await childrenOf(run)).toMatchObject([{ status: 'CANCELLED' }]);
  });

  it.each([
    ['its session is deleted', (user: User, run) => user.deleteSession(run.sessionId)],
    [
      'its user is erased',
      (user: User) =>
        server
          .user({ admin: true })
          .gql('mutation ($id: String!) { eraseUser(userId: $id) { sessions } }', { id: user.id }),
    ],
  ])('stops the child and leaves no row when %s', async (_, erase) => {
    const user = server.user();
    const { run, key } = await heldInChild('look_up', {}, user);

    await erase(user, run);

    await until(() => fleet.outside.visitsFor(key)[0]!.hungUp);
    expect(await fleet.sql('SELECT id FROM tercet.session WHERE "userId" = $1', [user.id])).toEqual([]);
  });
});

describe('an end that comes from below', () => {
  it("is told to the parent's model when the child fails", async () => {
    fleet.model.when(/^Break down/, () => ({ error: { status: 401 } }));

    const run = await alice.sendUntilEnd(ask('finance', 'Break down'));

    expect(run).toMatchObject({ status: 'COMPLETED', toolCalls: [{ status: 'FAILED' }] });
    expect(toldParent('Break down')).toMatchObject([
      { code: 'MODEL_FAILED', error: expect.stringContaining('"finance" did not finish') },
    ]);
  });

  it("closes the parent's question when only the child is cancelled", async () => {
    const run = await alice.sendUntilPaused(ask('finance', use('send_mail', newKey())));

    await alice.cancel((await childrenOf(run))[0]);

    expect(await alice.waitForEnd(run)).toMatchObject({
      status: 'COMPLETED',
      approvals: [{ status: 'CANCELLED' }],
      toolCalls: [{ status: 'FAILED' }],
    });
  });

  it.each(['succeeded', 'failed'])(
    'does not lead to the same task again once the child has written and %s',
    async (fate) => {
      const key = newKey();
      const task = { name: 'ask_finance', args: { task: use('write_row', key) } };
      fleet.model.when(`Insist ${fate}`, { calls: [[task], [task]] });
      fleet.model.when(task.args.task, ({ stage }) =>
        fate === 'failed' && stage === 'organization' ? { error: { status: 401 } } : undefined,
      );

      const run = await alice.waitForEnd(await alice.approve(await alice.sendUntilPaused(`Insist ${fate}`)));

      expect(run.toolCalls.map(({ status }) => status)).toEqual([fate.toUpperCase(), 'NOT_RUN']);
      expect(await fleet.effects('write_row', key)).toBe(1);
    },
  );
});

describe('the rules on order and repeats, across a parent and its children', () => {
  const mail = (key: string) => ({ name: 'send_mail', args: { key } });
  const task = (text: string) => ({ name: 'ask_finance', args: { task: text } });

  /** Decides the first question, and fails if there is another. */
  async function afterOneDecision(calls, approve = true) {
    const text = newKey();
    fleet.model.when(text, { calls });
    const run = await alice.sendUntilPaused(text);
    await (approve ? alice.approve(run) : alice.reject(run, 'No'));
    return alice.waitForStatus(run, 'COMPLETED');
  }

  describe.each([
    ['the parent, after a child', (key) => [[task(use('send_mail', key))], [mail(key)]]],
    ['a child, after the parent', (key) => [[mail(key)], [task(use('send_mail', key))]]],
    ['a child, after another', (key) => [[task(use('send_mail', key))], [task(`${use('send_mail', key)} please`)]]],
    ['the parent, after a child that only read', (key) => [[mail(key)], [task('Hello')], [mail(key)]]],
  ])('keep %s', (_, callsFor) => {
    it.each([
      ['was made', undefined, true, 1],
      ['has an unknown outcome', 'reset', true, 1],
      ['was rejected', undefined, false, 0],
    ])('from a write that %s', async (_fate, verdict, approve, effects) => {
      const key = newKey();
      fleet.outside.on(key, () => verdict);

      const { approvals, toolCalls } = await afterOneDecision(callsFor(key), approve);
      expect([approvals.length, toolCalls.length]).toEqual([1, callsFor(key).length]);
      expect(await fleet.effects('send_mail', key)).toBe(effects);
    });
  });

  it('hand out a task once that stands twice in a reply', async () => {
    const { toolCalls } = await alice.sendUntilEnd(ask('finance', 'One', 'Two', 'One'));

    expect(toolCalls.map(({ status }) => status)).toEqual(['SUCCEEDED', 'SUCCEEDED', 'NOT_RUN']);
  });

  it("send no confirmation of a child's write that was rejected", async () => {
    const key = newKey();
    const { toolCalls } = await afterOneDecision(
      [task(use('send_mail', newKey())), { name: 'charge', args: { key } }],
      false,
    );

    expect(toolCalls[1].status).toBe('NOT_RUN');
    expect(await fleet.effects('charge', key)).toBe(0);
  });
});

describe('limits', () => {
  it('bound how many children a run has', async () => {
    const { toolCalls } = await alice.sendUntilEnd(ask('finance', 'One', 'Two', 'Three', 'Four'));

    expect(toolCalls.map(({ status }) => status)).toEqual(['SUCCEEDED', 'SUCCEEDED', 'SUCCEEDED', 'NOT_RUN']);
    expect(toolCalls[3].card.text).toContain('limits.runDelegations');
  });

  it.each([
    ['default', 4],
    ['shallow', 2],
  ])('bound how deep an agent that asks itself goes below %s', async (agent, runs) => {
    fleet.model.when('Pass it on', { calls: [{ name: 'ask_finance', args: { task: 'Pass it on' } }] });
    const user = server.user();

    expect((await user.sendUntilEnd('Pass it on', { agent })).status).toBe('COMPLETED');
    expect(await fleet.sql('SELECT FROM tercet.run WHERE "userId" = $1', [user.id])).toHaveLength(runs);
  });

  it("count a child's tokens against the parent, which can be retried without asking again", async () => {
    const task = `Long ${'word '.repeat(3000)}`;
    fleet.model.when(/^Spend/, { calls: [{ name: 'ask_finance', args: { task: 'Ramble' } }] });
    fleet.model.when(/^Ramble/, { answer: task });

    const run = await alice.sendUntilEnd('Spend', { agent: 'thrifty' });
    expect(run.error).toMatchObject({ code: 'LIMIT_REACHED' });

    expect((await alice.waitForEnd(await alice.retry(run))).status).toBe('COMPLETED');
    expect(fleet.model.requestsFor(/^Ramble/)).toHaveLength(1);
  });
});
