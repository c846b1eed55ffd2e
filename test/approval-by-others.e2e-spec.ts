import { describe, expect, it } from '@jest/globals';
import { WebSocket } from 'ws';
import { TercetClient } from '../src/client/index.js';
import { fitting } from './support/card-schemas.js';
import { call, decide, followUpsIn, inboxOf, useCompany, waitForFollowUp } from './support/company.js';
import { Gate, until } from './support/index.js';

const company = useCompany(() => ({ LIMITS: JSON.stringify({ sessionTasks: 3 }) }));
const { staff, toCall, effectsOf } = company;

async function request(asked = call('refund', 60_000), people = staff()) {
  const run = await people.alice.sendUntilEnd(toCall(asked));
  const [approval] = await inboxOf(people.maria);
  return { ...people, run, approval, asked };
}

const callOf = async (user, run) => (await user.run(run)).toolCalls[0];
const outboxIsEmpty = () => until(async () => (await company.sql('SELECT FROM tercet.outbox')).length === 0);

describe('a call that needs a manager', () => {
  it('waits as a task while the chat goes on, then runs as the requester, who is told', async () => {
    const { alice, maria, admin, run, approval, asked } = await request();
    expect(run).toMatchObject({ status: 'COMPLETED', approvals: [], toolCalls: [{ status: 'DEFERRED' }] });
    expect(fitting(run.toolCalls[0].card).text).toContain('the approval of someone with the role manager');
    expect(approval).toMatchObject({ toolName: 'refund', requestedBy: alice.id, editable: ['cents'], mayStand: false });

    await alice.sendUntilEnd('Any news?', { sessionId: run.sessionId });
    expect([await inboxOf(maria), await alice.pendingApprovals(), effectsOf(asked)]).toEqual([[approval], [], []]);
    const { adminPendingApprovals } = await admin.gql('{ adminPendingApprovals { nodes { id } } }');
    expect(adminPendingApprovals.nodes).toEqual([{ id: approval.id }]);

    expect(await decide(maria, approval, { reason: 'Fine.' })).toMatchObject({
      status: 'APPROVED',
      decidedBy: maria.id,
    });
    const followUp = await waitForFollowUp(alice, run);

    expect(followUp.status).toBe('COMPLETED');
    expect(company.model.requestsFor(maria.id).at(-1).text).toContain(`approved by ${maria.id}, and is done`);
    expect(await callOf(alice, run)).toMatchObject({ status: 'SUCCEEDED', card: { data: { cents: 60_000 } } });
    expect(effectsOf(asked).map(({ seen }) => seen)).toEqual([
      { caller: alice.id, approvedBy: maria.id, untrusted: false, toolCallId: run.toolCalls[0].id },
    ]);
    const { nodes } = (await admin.gql('{ auditLog { nodes { action actor userId } } }')).auditLog;
    expect(nodes).toEqual(
      ['call.succeeded', 'approval.approved'].map((action) => ({ action, actor: maria.id, userId: alice.id })),
    );
    expect(JSON.stringify(company.model.requestsFor(maria.id).at(-1).body.messages)).not.toContain('Not done yet');
    expect((await alice.events(run)).at(-1).type).toBe('RUN_FINISHED');
  });

  it('has one effect and one follow-up when two managers decide at once through two processes', async () => {
    const other = await company.startServer();
    const rounds = [true, true, true, false, false, false].map(async (markApproves) => {
      const { alice, maria, mark, run, approval, asked } = await request(call('credit', 60_000));
      const verdicts = await Promise.allSettled([
        decide(maria, approval),
        decide(mark.on(other), approval, { approve: markApproves }),
      ]);
      await waitForFollowUp(alice, run);
      return { alice, run, asked, verdicts, markApproves };
    });
    const played = await Promise.all(rounds);
    await outboxIsEmpty();

    for (const { alice, run, asked, verdicts, markApproves } of played) {
      const stood = verdicts.flatMap((verdict) => verdict.value ?? []);
      expect(verdicts.flatMap(({ reason }) => reason?.code ?? [])).toEqual(markApproves ? [] : ['APPROVAL_CLOSED']);
      expect(new Set(stood.map(({ decidedBy }) => decidedBy)).size).toBe(1);
      const rows = await company.sql('SELECT FROM effect WHERE key = $1', [asked.args.key]);
      expect(rows).toHaveLength(stood[0].status === 'APPROVED' ? 1 : 0);
      expect(await followUpsIn(alice, run)).toEqual([{ id: expect.any(String), trigger: 'TASK' }]);
    }
    await other.stop();
  });

  it('is hidden from those who may not decide it, and refused with the reason to those who can see it', async () => {
    const people = staff();
    const alice = people.person(['manager']);
    const { maria, admin, person, approval, asked } = await request(undefined, { ...people, alice });

    for (const stranger of [person(), staff().maria, staff().admin, company.user({ claims: { roles: ['manager'] } })]) {
      await expect(decide(stranger, approval)).rejects.toMatchObject({ code: 'NOT_FOUND' });
      expect(await inboxOf(stranger)).toEqual([]);
    }
    const own = { code: 'FORBIDDEN', message: expect.stringContaining('nobody may decide their own request') };
    await expect(decide(alice, approval)).rejects.toMatchObject(own);
    await expect(
      alice.decide({ id: approval.runId }, [{ approvalId: approval.id, approve: true }]),
    ).rejects.toMatchObject(own);
    await expect(decide(admin, approval)).rejects.toMatchObject({
      code: 'FORBIDDEN',
      message: 'It needs the approval of someone with the role manager.',
    });
    expect([await inboxOf(alice), await inboxOf(maria), effectsOf(asked)]).toEqual([[], [approval], []]);
  });

  it('shows its approver neither the conversation nor the result', async () => {
    const { alice, maria, run, approval } = await request();
    await decide(maria, approval);
    await waitForFollowUp(alice, run);
    const read = (fields) => maria.gql(`{ approval(id: "${approval.id}") { toolCall { ${fields} } } }`);

    await expect(read('run { parent { input { text } } }')).rejects.toMatchObject({ code: 'FORBIDDEN' });
    expect((await read('status card { text } childRun { id }')).approval.toolCall).toEqual({
      status: 'SUCCEEDED',
      card: null,
      childRun: null,
    });
    expect([await maria.run(run), await maria.run({ id: approval.runId })]).toEqual([null, null]);
  });

  it.each([
    [
      'rejected',
      ({ maria, approval }) => decide(maria, approval, { approve: false, reason: 'Too much.' }),
      /rejected by .*Too much/s,
    ],
    ['withdrawn', ({ alice, approval }) => alice.cancel({ id: approval.runId }), /It was withdrawn/],
    ['expired', () => undefined, /did not decide in time/],
  ])('tells the requester when it is %s', async (how, end, told) => {
    const rule = { roles: ['manager'], expiresInMs: how === 'expired' ? 500 : 600_000 };
    const made = await request(call('custom', 1, { rule }));
    await end(made);

    expect((await waitForFollowUp(made.alice, made.run)).input.text).toMatch(told);
    expect(await callOf(made.alice, made.run)).toMatchObject({ status: 'NOT_RUN' });
    expect([await inboxOf(made.maria), effectsOf(made.asked)]).toEqual([[], []]);
  });

  it('is not asked for twice, in a later turn or by its own follow-up', async () => {
    const { alice, maria, run, approval, asked } = await request();
    const again = await alice.sendUntilEnd(toCall(asked), { sessionId: run.sessionId });
    expect(again.toolCalls).toMatchObject([
      { status: 'NOT_RUN', card: { text: expect.stringContaining('still waits') } },
    ]);

    company.model.when(`approved by ${maria.id}`, { calls: [asked], answer: 'Once more.' });
    await decide(maria, approval, { editedArgs: { cents: 55_000 } });

    expect((await waitForFollowUp(alice, run)).toolCalls).toMatchObject([{ status: 'NOT_RUN' }]);
    expect([await inboxOf(maria), effectsOf(asked).length]).toEqual([[], 1]);
  });

  it('has its follow-up wait behind a paused run, and for a parent that is still answering', async () => {
    const { alice, maria } = staff();
    const [asked, gate, text] = [call('refund', 60_000), new Gate(), `Slowly ${alice.id}`];
    company.model.when(text, { calls: [asked], answer: () => gate.pass().then(() => 'Asked.') });
    const run = await alice.send(text);
    await gate.reached;
    const next = await alice.send(toCall(call('refund', 5)), { sessionId: run.sessionId });
    await decide(maria, (await inboxOf(maria))[0]);
    await until(() => effectsOf(asked).length);
    gate.open();

    const paused = await alice.waitForPause(next);
    const followUp = await until(async () => (await followUpsIn(alice, run))[0]);
    expect([(await alice.run(next)).status, (await alice.run(followUp)).status]).toEqual([
      'AWAITING_APPROVAL',
      'QUEUED',
    ]);
    await alice.reject(paused);
    expect((await alice.waitForEnd(followUp)).status).toBe('COMPLETED');
    expect((await alice.run(run)).answer.text).toBe('Asked.');
  });

  it('holds back a write that counts on it, and asks nobody about a call whose preview refuses', async () => {
    const { alice, maria } = staff();
    const note = call('note');
    const run = await alice.sendUntilEnd(
      toCall(call('refund', 60_000, { key: 'no-such-order' }), call('refund', 60_000), note),
    );

    expect(run.toolCalls.map(({ status }) => status)).toEqual(['FAILED', 'DEFERRED', 'NOT_RUN']);
    expect([(await inboxOf(maria)).length, effectsOf(note)]).toEqual([1, []]);
  });

  it('asks its manager only after the writes before it, and lets no later one overtake it', async () => {
    const { alice, maria } = staff();
    const play = async (decision) => {
      const run = await alice.sendUntilPaused(toCall(call('credit', 5), call('refund', 60_000), call('pay', 5)));
      expect([run.approvals.length, await inboxOf(maria)]).toEqual([1, []]);
      await alice[decision](run, decision === 'reject' ? 'No.' : undefined);
      const { toolCalls } = await alice.waitForStatus(run, 'COMPLETED', 'AWAITING_APPROVAL');
      return toolCalls.map(({ status }) => status);
    };

    expect(await play('reject')).toEqual(['NOT_RUN', 'NOT_RUN', 'PENDING']);
    expect(await play('approve')).toEqual(['SUCCEEDED', 'DEFERRED', 'NOT_RUN']);
  });

  it('has a follow-up that repeats no write of its message, not even one that came after it', async () => {
    const { alice, maria } = staff();
    const [done, cutOff] = [call('note'), call('note')];
    company.outside().on(cutOff.args.key, () => 'reset');
    const run = await alice.sendUntilEnd(toCall([done], [call('refund', 60_000)], [cutOff]));
    company.model.when(`approved by ${maria.id}`, { calls: [[done], [cutOff]] });

    await decide(maria, (await inboxOf(maria))[0]);

    expect((await waitForFollowUp(alice, run)).toolCalls.map(({ status }) => status)).toEqual(['NOT_RUN', 'NOT_RUN']);
  });

  it("may come from a delegate, and is then told in the user's own session", async () => {
    const { alice, maria } = staff();
    const asked = call('refund', 60_000);
    const run = await alice.sendUntilEnd(toCall({ name: 'ask_clerk', args: { task: toCall(asked) } }));
    const statuses = async () => (await callOf(alice, run)).card.data.changes.map(({ status }) => status).join();
    expect(await statuses()).toBe('DEFERRED');

    await decide(maria, (await inboxOf(maria))[0]);

    expect((await waitForFollowUp(alice, run)).input.text).toContain('is done');
    await until(async () => (await statuses()) === 'SUCCEEDED');
    expect(effectsOf(asked)).toHaveLength(1);
  });

  it("has its buttons on the user's card alone, and a large result that the model can read", async () => {
    const small = await request();
    await decide(small.maria, small.approval);
    await waitForFollowUp(small.alice, small.run);
    await expect(small.alice.press(small.approval.toolCall, 'undo')).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    await small.alice.press(small.run.toolCalls[0], 'undo');
    expect(company.outside().visitsFor(`undo ${small.asked.args.key}`)).toHaveLength(1);

    const { alice, maria, run, approval } = await request(call('refund', 60_000, { key: 'large-order' }));
    await decide(maria, approval);
    await waitForFollowUp(alice, run);
    const { resultId } = (await callOf(alice, run)).card.data;
    const read = { name: 'read_tool_result', args: { resultId, search: 'large-order' } };
    const later = await alice.sendUntilEnd(toCall(read), { sessionId: run.sessionId });
    expect(later.toolCalls).toMatchObject([{ status: 'SUCCEEDED', card: { data: { count: 1 } } }]);
  });

  it('is one of at most limits.sessionTasks, all of which are closed when their session is deleted', async () => {
    const { alice, maria } = staff();
    const run = await alice.sendUntilEnd(toCall(...Array.from({ length: 4 }, () => call('refund', 60_000))));
    expect(run.toolCalls.at(-1).card.text).toContain('limits.sessionTasks');
    const page = async (after) => (await maria.get('/v1/agent/approvals').query({ first: 2, after }).expect(200)).body;
    const first = await page();
    expect([first.nodes.length, (await page(first.pageInfo.endCursor)).nodes.length]).toEqual([2, 1]);

    await alice.deleteSession(run.sessionId);

    const closed = () =>
      company
        .outside()
        .visitsFor(`handler ${alice.id}`)
        .filter(({ what }) => what.includes('closed'));
    await until(() => closed().length === 3);
    expect(await inboxOf(maria)).toEqual([]);
  });

  it('keeps its decision, without the name, when the approver is erased', async () => {
    const { alice, maria, admin, run, approval } = await request();
    await decide(maria, approval);
    await waitForFollowUp(alice, run);
    await admin.gql('mutation ($id: String!) { eraseUser(userId: $id) { sessions } }', { id: maria.id });

    expect((await alice.get(`/v1/agent/approvals/${approval.id}`)).body).toMatchObject({
      status: 'APPROVED',
      decidedBy: null,
    });
  });

  it('works over REST and in the client, whose chat shows the result and the follow-up as they come', async () => {
    const { alice, maria, run, approval } = await request();
    const clientOf = ({ token }) => new TercetClient({ url: company.server.url, token, webSocket: WebSocket });
    const chat = clientOf(alice).chat(run.sessionId);
    const unsubscribe = chat.subscribe(() => undefined);
    await until(() => chat.getState().turns.length === 1);
    expect((await clientOf(maria).approvalsToDecide()).nodes).toMatchObject([{ id: approval.id, mayDecide: true }]);

    await alice.post(`/v1/agent/approvals/${approval.id}`).send({ approve: true }).expect(403);
    const { body } = await maria.post(`/v1/agent/approvals/${approval.id}`).send({ approve: true }).expect(200);
    await until(() => chat.getState().turns[1]?.status === 'COMPLETED');
    unsubscribe();

    const { messages } = chat.getState();
    expect(body).toMatchObject({ status: 'APPROVED', requestedBy: alice.id });
    expect(messages.flatMap(({ toolCalls }) => toolCalls)).toMatchObject([{ status: 'SUCCEEDED' }]);
    expect(messages.slice(-2).map(({ role }) => role)).toEqual(['SYSTEM', 'ASSISTANT']);
  });
});

describe('an edit', () => {
  it('changes only what the rule allows, and cannot escape the rule', async () => {
    const { alice, maria, run, approval, asked } = await request();
    const edit = (editedArgs) => decide(maria, approval, { editedArgs });

    await expect(edit({ key: 'other', cents: 60_000 })).rejects.toMatchObject({
      code: 'FORBIDDEN',
      message: expect.stringContaining('"key" may not'),
    });
    await expect(edit({ cents: 2_000_000 })).rejects.toMatchObject({
      code: 'FORBIDDEN',
      message: expect.stringContaining('director'),
    });
    expect((await edit({ cents: 400 })).preview.data.cents).toBe(400);

    expect((await waitForFollowUp(alice, run)).input.text).toContain('"cents":400');
    expect(await callOf(alice, run)).toMatchObject({ args: { key: asked.args.key, cents: 400 }, status: 'SUCCEEDED' });
  });

  it("cannot raise the requester's own call past what they may approve, even through a process that lacks the tool", async () => {
    const { alice } = staff();
    const asked = call('refund', 400);
    const run = await alice.sendUntilPaused(toCall(asked));
    const raised = { ...asked.args, cents: 60_000 };
    await expect(alice.approve(run, raised)).rejects.toMatchObject({ code: 'FORBIDDEN' });

    const lacking = await company.startServer({ role: 'api', env: { WITHOUT_TOOL: 'refund' } });
    await alice.on(lacking).approve(run, raised);

    expect((await alice.waitForEnd(run)).toolCalls).toMatchObject([{ status: 'DEFERRED' }]);
    expect(effectsOf(asked)).toEqual([]);
    await lacking.stop();
  });
});

describe('a rule', () => {
  it('is applied again after the decision, to what has changed meanwhile', async () => {
    const { alice, maria } = staff();
    const asked = call('priced');
    const run = await alice.sendUntilPaused(toCall(asked));
    company.outside().on(`price ${asked.args.key}`, () => 'promote');
    await alice.approve(run);
    await alice.waitForEnd(run);
    expect(effectsOf(asked)).toEqual([]);

    await decide(maria, (await inboxOf(maria))[0]);
    await waitForFollowUp(alice, run);
    expect(effectsOf(asked)).toMatchObject([{ seen: { approvedBy: maria.id } }]);
  });

  it.each([
    [{ roles: [] }, /names nobody/],
    [{ users: [null] }, /names nobody/],
    [{ users: null }, /names nobody/],
    [{ users: ['self'] }, /names nobody/],
    [{ role: 'manager' }, /role is not a known key/],
    [{ roles: 'manager' }, /roles must be a list/],
    [{ roles: ['manager'], standing: true }, /cannot have standing/],
  ])('stops the call and says so if it is %j', async (rule, said) => {
    const asked = call('custom', 1, { rule });
    const run = await staff().person([], { userId: 'self' }).sendUntilEnd(toCall(asked));

    expect(run.toolCalls[0].card.text).toMatch(said);
    expect([run.approvals, effectsOf(asked)]).toEqual([[], []]);
  });

  it('asks the requester if it is any other value, and the named users if it names some', async () => {
    const { alice, maria, person } = staff();
    await alice.sendUntilPaused(toCall(call('custom', 1, { rule: { id: 7, amount: 3 } })));

    await alice.sendUntilEnd(toCall(call('custom', 1, { rule: { users: [42] } })));
    const [approval] = await inboxOf(person([], { userId: '42' }));
    expect([approval.editable, await inboxOf(maria)]).toEqual([[], []]);
  });
});
