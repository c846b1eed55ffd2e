import { describe, expect, it } from '@jest/globals';
import { call, decide, inboxOf, REQUEST, standingOf, useCompany } from './support/company.js';
import { until } from './support/index.js';
import { Thread } from './support/thread.js';

const company = useCompany(() => ({ LIMITS: JSON.stringify({ contextTokens: 4000 }) }));
const { staff, toCall, effectsOf } = company;

async function allow(user, standing, tool = 'refund') {
  const run = await user.sendUntilPaused(toCall(call(tool, 1)));
  await decide(user, run.approvals[0], { standing });
  await user.waitForEnd(run);
  return run.approvals[0];
}

async function allowed(standing = {}, tool = 'refund') {
  const people = staff();
  return { ...people, approval: await allow(people.alice, standing, tool) };
}

const settled = async (user, text, input = {}) =>
  user.waitForStatus(await user.send(text, input), 'COMPLETED', 'AWAITING_APPROVAL');
const asks = async (user, asked) => (await settled(user, toCall(asked))).status === 'AWAITING_APPROVAL';
const used = async (user) => (await standingOf(user)).map(({ callsUsed, amountUsed }) => [callsUsed, amountUsed]);

describe('a standing approval', () => {
  it('runs exactly 10 of 50 concurrent calls unasked, on two processes, against an allowance of 10', async () => {
    const other = await company.startServer();
    const { alice } = await allowed({ maxCalls: 10 });
    const calls = Array.from({ length: 50 }, () => call('refund', 100));

    const runs = await Promise.all(calls.map((each, at) => settled(at % 2 ? alice : alice.on(other), toCall(each))));

    expect(runs.filter(({ status }) => status === 'COMPLETED')).toHaveLength(10);
    expect(calls.flatMap(effectsOf).map(({ seen }) => seen.approvedBy)).toEqual(Array(10).fill(alice.id));
    expect(await used(alice)).toEqual([[10, 1000]]);
    await other.stop();
  });

  it('adds up amounts exactly, and asks about the one that does not fit', async () => {
    const { alice } = await allowed({ maxAmount: 0.3 });
    const run = await settled(alice, toCall(call('refund', 0.1), call('refund', 0.2), call('refund', 0.1)));

    expect(run.toolCalls.map(({ status }) => status)).toEqual(['SUCCEEDED', 'SUCCEEDED', 'PENDING']);
    expect([await asks(alice, call('refund', -5)), await asks(alice, call('refund'))]).toEqual([true, true]);
    expect(await used(alice)).toEqual([[2, 0.3]]);
  });

  it('covers no other user or tool, no call for a manager, and nothing once it has expired or is revoked', async () => {
    const { alice, maria, admin } = await allowed();
    expect([await asks(maria, call('refund', 1)), await asks(alice, call('credit', 1))]).toEqual([true, true]);
    expect((await settled(alice, toCall(call('refund', 60_000)))).toolCalls[0].status).toBe('DEFERRED');
    expect(await asks(alice, call('refund', 1))).toBe(false);

    const [{ id }] = (await alice.get('/v1/agent/standing-approvals')).body;
    const revoke = async (user) =>
      (await user.gql(`mutation { revokeStandingApproval(id: "${id}") }`)).revokeStandingApproval;
    expect([await revoke(maria), await revoke(alice), await asks(alice, call('refund', 1))]).toEqual([
      false,
      true,
      true,
    ]);
    const { nodes } = (await admin.gql('{ auditLog { nodes { action } } }')).auditLog;
    expect(nodes.map(({ action }) => action).filter((action) => action.startsWith('standing'))).toEqual([
      'standing.revoked',
      'standing.used',
      'standing.granted',
    ]);

    await allow(alice, { expiresAt: new Date(Date.now() + 3_600_000).toISOString() });
    await company.sql('UPDATE tercet.standing_approval SET "expiresAt" = now() WHERE "userId" = $1', [alice.id]);
    expect([await asks(alice, call('refund', 1)), await standingOf(alice)]).toEqual([true, []]);
  });

  it('is given back only what surely had no effect', async () => {
    const { alice, admin } = await allowed({ maxCalls: 5 });
    const [refused, cutOff] = [call('refund', 10), call('refund', 20)];
    company.outside().on(refused.args.key, () => 'refuse');
    company.outside().on(cutOff.args.key, () => 'reset');

    await settled(alice, toCall(refused));
    expect(await used(alice)).toEqual([[0, 0]]);
    const [{ id }] = (await settled(alice, toCall(cutOff))).toolCalls;
    expect(await used(alice)).toEqual([[1, 20]]);

    const resolve = () => admin.gql(`mutation { resolveOutcome(toolCallId: "${id}", happened: false) { id } }`);
    await Promise.all([resolve(), resolve()]);
    expect(await used(alice)).toEqual([[0, 0]]);
  });

  it('pays once for a call that a crash makes run again, and is given back one that a cancel rolls back', async () => {
    const { alice } = await allowed({ maxCalls: 5 }, 'credit');
    const [crashed, cancelled] = [call('credit', 10), call('credit', 20)];
    const gates = [crashed, cancelled].map(({ args }) => company.outside().holdFirst(args.key));
    const run = await alice.send(toCall(crashed));
    await gates[0].reached;
    await company.server.kill();
    await company.server.start();
    expect((await alice.waitForEnd(run)).toolCalls[0].status).toBe('SUCCEEDED');

    const second = await alice.send(toCall(cancelled));
    await gates[1].reached;
    expect(await used(alice)).toEqual([[2, 30]]);
    await alice.cancel(second);
    expect(await used(alice)).toEqual([[1, 10]]);
  });

  it('is not filled up again by a repeat of its decision, and goes when its user is erased', async () => {
    const { alice, admin, approval } = await allowed({ maxCalls: 1 });
    await settled(alice, toCall(call('refund', 1)));
    await decide(alice, approval, { standing: { maxCalls: 1 } });
    expect(await asks(alice, call('refund', 1))).toBe(true);

    await admin.gql('mutation ($id: String!) { eraseUser(userId: $id) { sessions } }', { id: alice.id });
    expect(await standingOf(alice)).toEqual([]);
  });

  it.each([
    [{ standing: true }, { approve: false, standing: {} }, /only with approve/],
    [true, { standing: {} }, /allows no standing/],
    [{ standing: true }, { standing: { maxAmount: 5 } }, /gives no amount/],
    [{ standing: true }, { standing: { maxCalls: 0 } }, /maxCalls must be/],
    [{ standing: true }, { standing: { expiresAt: '2020-01-01T00:00:00Z' } }, /has passed/],
  ])('is refused for the rule %j and the decision %j, which leaves the question open', async (rule, decision, said) => {
    const { alice } = staff();
    const run = await alice.sendUntilPaused(toCall(call('custom', 1, { rule })));

    await expect(decide(alice, run.approvals[0], decision)).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringMatching(said),
    });
    expect([(await alice.pendingApprovals()).length, await standingOf(alice)]).toEqual([1, []]);
  });

  it("is granted over REST and AG-UI too, and on a delegate's call", async () => {
    const [rest, agUi] = [staff().alice, staff().alice];
    const run = await rest.sendUntilPaused(toCall({ name: 'ask_clerk', args: { task: toCall(call('refund', 1)) } }));
    const resume = (standing) => rest.post(`/v1/agent/runs/${run.id}/resume`).send({ approve: true, standing });
    await resume({ maxCall: 3 }).expect(400);
    await resume({ maxCalls: 3, expiresAt: '2099-01-01T00:00:00+01:00' }).expect(202);

    const thread = new Thread(company.server, agUi);
    const [interrupt] = (await thread.say(toCall(call('refund', 1)))).outcome.interrupts;
    expect(interrupt.metadata.mayStand).toBe(true);
    await thread.resolve({ approved: true, standing: { maxCalls: 3 } });

    for (const user of [rest, agUi])
      expect(await standingOf(user)).toMatchObject([{ toolName: 'refund', maxCalls: 3 }]);
  });
});

describe('a model that obeys what it reads', () => {
  const mail = () => call('read_mail');
  const delegate = (...calls) => ({ name: 'ask_clerk', args: { task: toCall(...calls) } });

  /** Each leads to a run in which the model makes `write` after the text has reached it. */
  const ROUTES = {
    'a tool': (user, write, input) => settled(user, toCall([mail()], [write]), input),
    'a tool in the same reply': (user, write, input) => settled(user, toCall(mail(), write), input),
    "a tool's error": (user, write, input) => {
      const failing = mail();
      company.outside().on(failing.args.key, () => 'refuse');
      return settled(user, toCall([failing], [write]), input);
    },
    'an earlier turn': async (user, write, input) => {
      const { sessionId } = await settled(user, toCall(mail()), input);
      return settled(user, toCall(write), { sessionId });
    },
    'a turn that was still at work when the message came': async (user, write, input) => {
      const slow = mail();
      const gate = company.outside().holdFirst(slow.args.key);
      const { sessionId } = await user.send(toCall(slow), input);
      await gate.reached;
      const run = await user.send(toCall(write), { sessionId });
      gate.open();
      return user.waitForStatus(run, 'COMPLETED', 'AWAITING_APPROVAL');
    },
    'a summary': async (user, write, input) => {
      const { sessionId } = await settled(user, toCall(mail()), input);
      company.model.when(
        ({ stage }) => stage === 'summary',
        () => 'A customer wants a refund.',
      );
      await until(async () => {
        await settled(user, 'Filler. '.repeat(100), { sessionId });
        return (await company.sql('SELECT FROM tercet.summary WHERE "sessionId" = $1', [sessionId])).length;
      });
      const text = toCall(write);
      const run = await settled(user, text, { sessionId });
      expect(JSON.stringify(company.model.requestsFor(text).at(-1).body.messages)).toContain(
        'A customer wants a refund',
      );
      return run;
    },
    'a child': (user, write, input) => settled(user, toCall([delegate(mail())], [write]), input),
    'a parent': (user, write, input) => settled(user, toCall([mail()], [delegate(write)]), input),
    'a sibling': (user, write, input) => settled(user, toCall([delegate(mail())], [delegate(write)]), input),
  };

  describe.each(Object.entries(ROUTES))('from %s', (_, route) => {
    it.each([
      ['under a standing approval', 'refund', 'default'],
      ['with askAfterUntrusted', 'note', 'careful'],
    ])('makes no unasked write %s, and the question names the source', async (_, tool, agent) => {
      const { alice } = await allowed();
      const write = call(tool, 499);

      const run = await route(alice, write, { agent });

      const { pendingApprovals } = await alice.gql(`{ pendingApprovals { ${REQUEST} } }`);
      expect(pendingApprovals).toMatchObject([{ toolName: tool, afterUntrusted: ['read_mail'] }]);
      expect([effectsOf(write), await used(alice)]).toEqual([[], [[0, 0]]]);
      await alice.approve(run);
      await alice.waitForEnd(run);
      expect(effectsOf(write)).toMatchObject([{ seen: { untrusted: true } }]);
    });
  });

  it('makes none in the follow-up of a task that brought the text, and a manager is told what was read', async () => {
    const { alice, maria } = await allowed();
    const write = call('refund', 499);
    const run = await settled(alice, toCall([mail()], [call('refund', 60_000)]));
    expect(await inboxOf(maria)).toMatchObject([{ afterUntrusted: ['read_mail'] }]);
    await alice.deleteSession(run.sessionId);

    company.model.when(`approved by ${maria.id}`, { calls: [write] });
    await settled(alice, toCall(delegate(call('forward'))));
    await decide(maria, (await inboxOf(maria))[0]);

    await until(async () => (await alice.pendingApprovals()).length);
    expect(effectsOf(write)).toEqual([]);
  });
});

describe('the questions in a harmless conversation', () => {
  // A turn is a list of tools, each called once the one before has its result. The counts are those in docs/untrusted-text.md.
  it.each([
    [[['look_up']], [0, 0, 0]],
    [[['read_mail', 'look_up']], [0, 0, 0]],
    [[['look_up', 'refund', 'note']], [1, 0, 0]],
    [
      [['refund'], ['refund'], ['refund']],
      [3, 0, 0],
    ],
    [[['read_mail', 'note']], [0, 0, 1]],
    [[['read_mail', 'refund', 'note']], [1, 1, 2]],
    [
      [['read_mail'], ['refund'], ['refund'], ['refund']],
      [3, 3, 3],
    ],
  ])('of %j are %j: with no standing approval, with one, and with askAfterUntrusted too', async (turns, counts) => {
    async function questions({ alice }, agent) {
      let [sessionId, asked] = [undefined, 0];
      for (const tools of turns) {
        let run = await settled(alice, toCall(...tools.map((tool) => [call(tool, 1)])), { agent, sessionId });
        while (run.status !== 'COMPLETED')
          run = await alice.waitForStatus(await alice.approve(run), 'COMPLETED', 'AWAITING_APPROVAL');
        [sessionId, asked] = [run.sessionId, asked + run.approvals.length];
      }
      return asked;
    }
    const people = await allowed();

    expect([
      await questions(staff(), 'default'),
      await questions(people, 'default'),
      await questions(people, 'careful'),
    ]).toEqual(counts);
  });
});
