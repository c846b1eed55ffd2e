import { describe, expect, it } from '@jest/globals';
import { call, decide, inboxOf, useCompany, waitForFollowUp } from './support/company.js';
import { until } from './support/index.js';

const company = useCompany();
const { staff, toCall, effectsOf } = company;

function cutOff(tool, cents = 1, reconcile = () => undefined) {
  const asked = call(tool, cents);
  company.outside().on(asked.args.key, () => 'reset');
  company.outside().on(`reconcile ${asked.args.key}`, reconcile);
  return asked;
}

async function approved(user, text) {
  const run = await user.sendUntilPaused(text);
  await user.approve(run);
  return user.waitForEnd(run);
}

const callOf = async (user, run) => (await user.run(run)).toolCalls[0];
const listed = async (admin) =>
  (await admin.gql('{ adminUnknownOutcomes { nodes { id } } }')).adminUnknownOutcomes.nodes;

async function resolve(user, { id }, happened, note?) {
  const mutation =
    'mutation ($id: ID!, $happened: Boolean!, $note: String) { resolveOutcome(toolCallId: $id, happened: $happened, note: $note) { status } }';
  return (await user.gql(mutation, { id, happened, note })).resolveOutcome;
}

async function historyAfter(user, { sessionId }) {
  const text = `And now? ${sessionId}`;
  await user.sendUntilEnd(text, { sessionId });
  return JSON.stringify(company.model.requestsFor(text).at(-1).body.messages);
}

describe("a tool's reconcile", () => {
  it('settles a call whose worker died before the model or the user is told', async () => {
    const { alice, admin } = staff();
    const asked = call('pay', 1);
    const gate = company.outside().holdFirst(asked.args.key);
    const run = await alice.sendUntilPaused(toCall(asked));
    await alice.approve(run);
    await gate.reached;
    await company.server.kill();
    await company.server.start();

    expect((await alice.waitForEnd(run)).toolCalls).toMatchObject([
      { status: 'SUCCEEDED', card: { data: { found: asked.args.key } } },
    ]);
    expect([effectsOf(asked).length, await listed(admin)]).toEqual([1, []]);
  });

  it('may find that it did not happen, and the run still does not make it again', async () => {
    const asked = cutOff('pay', 1, () => 'missing');
    const run = await approved(staff().alice, toCall([asked], [asked]));

    expect(run.toolCalls.map(({ status }) => status)).toEqual(['FAILED', 'NOT_RUN']);
    expect(effectsOf(asked)).toHaveLength(1);
  });

  it("is asked again until it can tell, and the card, the history and the admin's list follow", async () => {
    const { alice, admin } = staff();
    let knows = false;
    const asked = cutOff('pay', 1, () => (knows ? undefined : 'refuse'));
    const run = await approved(alice, toCall(asked));
    expect([run.toolCalls[0].status, await listed(admin)]).toEqual(['OUTCOME_UNKNOWN', [{ id: run.toolCalls[0].id }]]);
    const following = alice.followSession(run.sessionId, 0);

    knows = true;

    expect((await following.waitFor(({ __typename }) => __typename === 'CardUpdated')).agui.value.status).toBe(
      'SUCCEEDED',
    );
    await following.close();
    expect([(await callOf(alice, run)).status, await listed(admin), effectsOf(asked).length]).toEqual([
      'SUCCEEDED',
      [],
      1,
    ]);
    expect(await historyAfter(alice, run)).not.toContain('UNKNOWN');
  });

  it('settles a call that a cancel cut off', async () => {
    const { alice } = staff();
    const asked = call('pay', 1);
    const gate = company.outside().holdFirst(asked.args.key);
    const run = await alice.sendUntilPaused(toCall(asked));
    await alice.approve(run);
    await gate.reached;

    expect((await alice.cancel(run)).toolCalls[0].status).toBe('OUTCOME_UNKNOWN');
    await until(async () => (await callOf(alice, run)).status === 'SUCCEEDED');
  });
});

describe('an admin', () => {
  it("settles a call of their own tenant once, and the user, the model's summary and the audit log have it", async () => {
    const { alice, admin } = staff();
    const run = await approved(alice, toCall(cutOff('refund')));
    const [unknown] = run.toolCalls;
    await company.sql(`INSERT INTO tercet.summary ("sessionId", through, text) VALUES ($1, 1, 'It is unknown.')`, [
      run.sessionId,
    ]);

    await expect(resolve(alice, unknown, true)).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await expect(resolve(staff().admin, unknown, true)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect([await resolve(admin, unknown, true, 'The bank has it.'), await resolve(admin, unknown, true)]).toEqual(
      Array(2).fill({ status: 'SUCCEEDED' }),
    );
    await expect(resolve(admin, unknown, false)).rejects.toMatchObject({ code: 'CONFLICT' });

    expect([(await callOf(alice, run)).card.text, await listed(admin)]).toEqual([
      expect.stringContaining('The bank has it.'),
      [],
    ]);
    expect(await historyAfter(alice, run)).toContain('whose outcome was unknown did happen');
    const { nodes } = (await admin.gql('{ auditLog(first: 1) { nodes { action actor } } }')).auditLog;
    expect(nodes).toEqual([{ action: 'outcome.happened', actor: admin.id }]);
  });

  it("settles a task's call, which is listed once, by the id that its user sees", async () => {
    const { alice, maria, admin } = staff();
    const run = await alice.sendUntilEnd(toCall(cutOff('refund', 60_000)));
    await decide(maria, (await inboxOf(maria))[0]);
    expect((await waitForFollowUp(alice, run)).input.text).toContain('has an unknown outcome');
    expect(await listed(admin)).toEqual([{ id: run.toolCalls[0].id }]);

    await resolve(admin, run.toolCalls[0], false);

    expect([(await callOf(alice, run)).status, await listed(admin)]).toEqual(['FAILED', []]);
  });

  it("settles a delegate's call, and its parent's report follows", async () => {
    const { alice, admin } = staff();
    const run = await approved(alice, toCall({ name: 'ask_clerk', args: { task: toCall(cutOff('refund')) } }));

    await resolve(admin, (await listed(admin))[0], true);

    expect((await callOf(alice, run)).card.data.changes).toMatchObject([{ tool: 'refund', status: 'SUCCEEDED' }]);
  });
});
