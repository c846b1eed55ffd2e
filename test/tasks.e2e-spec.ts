import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { fitting } from './support/card-schemas.js';
import { call, decide, followUpsIn, inboxOf, standingOf, useCompany, waitForFollowUp } from './support/company.js';
import { EventStream } from './support/event-stream.js';
import { Gate, until } from './support/index.js';
import { Thread } from './support/thread.js';

const company = useCompany(() => ({ LIMITS: JSON.stringify({ followUpChain: 3 }) }));
const { staff, toCall, effectsOf } = company;

const callOf = async (user, run) => (await user.run(run)).toolCalls[0];
const tasksOf = async (user) => (await user.gql('{ tasks { nodes { id status rootSessionId } } }')).tasks.nodes;
const progressOf = async (user, { id }) =>
  (await user.gql(`{ run(id: "${id}") { toolCalls { progress { text fraction } } } }`)).run.toolCalls[0]?.progress;
const LAST = { text: 'Row 5000', fraction: 0.5 };

function slow(tool) {
  const asked = call(tool, 1, { key: `slow-${randomUUID()}` });
  return { asked, gate: company.outside().holdFirst(asked.args.key) };
}

describe('progress', () => {
  it('is throttled to the first and the last, live on GraphQL and REST, and there after a reload', async () => {
    const { alice } = staff();
    const { asked, gate } = slow('note');
    const run = await alice.send(toCall(asked));
    const stream = await EventStream.open(`${company.server.url}/v1/agent/runs/${run.id}/events`, alice);
    await alice.follow(run).waitFor(({ text }) => text === LAST.text);
    expect(await progressOf(alice, run)).toEqual(LAST);
    gate.open();

    const events = (await alice.events(run)).filter(({ __typename }) => __typename === 'ToolProgress');
    expect(events.map(({ text }) => text)).toEqual(['Row 1', 'Row 5000']);
    await stream.end();
    expect(stream.events.filter(({ activityType }) => activityType === 'progress').at(-1).content).toMatchObject(LAST);
  });

  it("reaches an AG-UI client as an activity, and a delegate's shows on the call that asked it", async () => {
    const thread = new Thread(company.server, staff().alice);
    const { asked, gate } = slow('look_up');
    const answered = thread.say(toCall({ name: 'ask_clerk', args: { task: toCall(asked) } }));

    await until(() => thread.agent.messages.find(({ content }) => content?.text === LAST.text));
    gate.open();

    expect(await answered).toMatchObject({ outcome: { type: 'success' } });
  });
});

describe('a background tool', () => {
  it('leaves the chat free, shows its progress on the receipt, and ends in one follow-up', async () => {
    const { alice, maria } = staff();
    const { asked, gate } = slow('export');
    const run = await alice.sendUntilEnd(toCall(asked));
    const { taskId } = fitting(run.toolCalls[0].card).data;
    await until(async () => (await progressOf(alice, run))?.text === LAST.text);

    const again = await alice.sendUntilEnd(toCall(asked), { sessionId: run.sessionId });
    expect(again.toolCalls[0].status).toBe('NOT_RUN');
    expect([await tasksOf(alice), await tasksOf(maria)]).toEqual([
      [{ id: taskId, status: 'RUNNING', rootSessionId: run.sessionId }],
      [],
    ]);
    const hasNews = async () => (await alice.gql(`{ session(id: "${run.sessionId}") { hasNews } }`)).session.hasNews;
    expect(await hasNews()).toBe(false);

    company.model.when(`Did ${asked.args.key}`, { calls: [asked] });
    gate.open();

    expect((await waitForFollowUp(alice, run)).toolCalls).toMatchObject([{ status: 'NOT_RUN' }]);
    expect([(await callOf(alice, run)).status, await tasksOf(alice), await hasNews()]).toEqual(['SUCCEEDED', [], true]);
    await alice.gql(`mutation { markSessionSeen(id: "${run.sessionId}") }`);
    expect([await hasNews(), effectsOf(asked).length]).toEqual([false, 1]);
  });

  it('is approved in the chat first, or paid by a standing approval, which a refusal gives back', async () => {
    const { alice } = staff();
    const [first, second] = [call('bulk_refund', 100), call('bulk_refund', 200)];
    const run = await alice.sendUntilPaused(toCall(first));
    await decide(alice, run.approvals[0], { editedArgs: { ...first.args, cents: 90 }, standing: { maxCalls: 2 } });
    await waitForFollowUp(alice, run);
    expect(await callOf(alice, run)).toMatchObject({ card: { data: { cents: 90 } } });
    expect(effectsOf(first)).toMatchObject([{ seen: { approvedBy: alice.id } }]);

    const gate = company.outside().holdFirst(second.args.key);
    company.outside().on(second.args.key, () => gate.pass().then(() => 'refuse'));
    const covered = await alice.sendUntilEnd(toCall(second));
    expect(await standingOf(alice)).toMatchObject([{ callsUsed: 1, amountUsed: 200 }]);
    gate.open();
    expect((await waitForFollowUp(alice, covered)).input.text).toContain('failed');
    expect(await standingOf(alice)).toMatchObject([{ callsUsed: 0, amountUsed: 0 }]);
  });

  it('is asked about once, and told as under way, if the model calls it again', async () => {
    const { alice } = staff();
    const { asked, gate } = slow('bulk_refund');
    const text = toCall([asked], [asked]);

    const run = await alice.waitForEnd(await alice.approve(await alice.sendUntilPaused(text)));

    expect([run.approvals.length, run.toolCalls.map(({ status }) => status)]).toEqual([1, ['DEFERRED', 'NOT_RUN']]);
    expect(company.model.requestsFor(text).at(-1).results).toHaveLength(1);
    gate.open();
    await waitForFollowUp(alice, run);
  });

  it('is not begun again by the delegate of a message that saw only its receipt', async () => {
    const { alice } = staff();
    const [task, look] = [slow('export'), slow('look_up')];
    const first = await alice.sendUntilEnd(toCall(task.asked));
    const delegate = { name: 'ask_clerk', args: { task: toCall(task.asked) } };
    const second = await alice.send(toCall([look.asked], [delegate]), { sessionId: first.sessionId });
    await look.gate.reached;
    task.gate.open();
    await until(async () => (await callOf(alice, first)).status === 'SUCCEEDED');
    look.gate.open();

    await alice.waitForStatus(second, 'COMPLETED');

    const { run } = await alice.gql(`{ run(id: "${second.id}") { toolCalls { childRun { toolCalls { status } } } } }`);
    expect(run.toolCalls[1].childRun.toolCalls).toEqual([{ status: 'NOT_RUN' }]);
    expect(effectsOf(task.asked)).toHaveLength(1);
  });

  it('is not begun again by the follow-up of a message that saw only its receipt', async () => {
    const { alice } = staff();
    const [task, other] = [slow('export'), slow('export')];
    const first = await alice.sendUntilEnd(toCall(task.asked));
    await alice.sendUntilEnd(toCall(other.asked), { sessionId: first.sessionId });
    company.model.when(`Did ${other.asked.args.key}`, { calls: [task.asked] });
    task.gate.open();
    await waitForFollowUp(alice, first);
    other.gate.open();

    const followUp = await alice.waitForEnd(await until(async () => (await followUpsIn(alice, first))[1]));

    expect([followUp.toolCalls[0].status, effectsOf(task.asked).length]).toEqual(['NOT_RUN', 1]);
  });

  it("may end while its delegate's sibling is still waited for, and the delegate's answer arrives", async () => {
    const { alice } = staff();
    const task = slow('bulk_refund');
    const earlier = await alice.sendUntilPaused(toCall(call('bulk_refund', 1)));
    await decide(alice, earlier.approvals[0], { standing: {} });
    await waitForFollowUp(alice, earlier);
    const look = slow('look_up');
    const ask = ({ asked }) => ({ name: 'ask_clerk', args: { task: toCall(asked) } });
    const run = await alice.send(toCall(ask(task), ask(look)));
    const reportedAs = async (status) => {
      const answers = `SELECT "clientAnswer" AS answer FROM tercet.tool_call WHERE "runId" = $1 AND position = 0`;
      return (await company.sql(answers, [run.id]))[0]?.answer?.card.data.changes[0].status === status;
    };
    await until(() => reportedAs('DEFERRED'));
    task.gate.open();
    await until(() => reportedAs('SUCCEEDED'));
    look.gate.open();

    expect((await alice.waitForEnd(run)).toolCalls[0]).toMatchObject({
      status: 'SUCCEEDED',
      card: { data: { answer: 'Answered.', changes: [{ status: 'SUCCEEDED' }] } },
    });
  });

  it('asks before its follow-up repeats a write whose button was pressed before an edit', async () => {
    const { alice } = staff();
    const note = call('note');
    const first = await alice.sendUntilEnd(toCall(note));
    await alice.press(first.toolCalls[0], 'undo');
    const task = call('export');
    company.model.when(`Did ${task.args.key}`, { calls: [note] });

    await alice.sendUntilEnd(toCall(task), { replaceRunId: first.id });

    await alice.waitForPause(await until(async () => (await followUpsIn(alice, first))[0]));
    expect(effectsOf(note)).toHaveLength(1);
  });

  it('is stopped by a cancel of its task, and holds back a write that was to follow it', async () => {
    const { alice } = staff();
    const [{ asked, gate }, note] = [slow('bulk_refund'), call('note')];
    const run = await alice.sendUntilPaused(toCall(asked, note));
    await alice.approve(run);
    await gate.reached;

    await alice.cancel((await tasksOf(alice))[0]);

    await until(() => effectsOf(asked)[0].hungUp);
    await waitForFollowUp(alice, run);
    expect((await alice.run(run)).toolCalls.map(({ status }) => status)).toEqual(['OUTCOME_UNKNOWN', 'NOT_RUN']);
  });

  it('leaves half of the slots to chats', async () => {
    const { alice } = staff();
    const held = Array.from({ length: 60 }, () => call('export'));
    const gate = new Gate();
    for (const { args } of held) company.outside().on(args.key, () => gate.pass());

    await alice.sendUntilEnd(toCall(...held));
    await until(() => held.flatMap(effectsOf).length >= 38);
    await alice.sendUntilEnd('Hello');

    expect(held.flatMap(effectsOf).length).toBeLessThanOrEqual(50);
    gate.open();
    await until(async () => (await tasksOf(alice)).length === 0);
  });

  it('cannot keep itself going through its follow-ups', async () => {
    const { alice } = staff();
    const asked = call('poll');
    company.model.when(`Did ${asked.args.key}`, { calls: [asked] });
    const run = await alice.sendUntilEnd(toCall(asked));

    const last = await alice.waitForEnd(await until(async () => (await followUpsIn(alice, run))[2]));
    expect([last.toolCalls[0].card.text, effectsOf(asked).length]).toEqual([
      expect.stringContaining('limits.followUpChain'),
      3,
    ]);
  });

  it('runs as refreshCaller gives its user by then, or not at all', async () => {
    const { alice, maria, person } = staff();
    const gone = person();
    const [kept, dropped] = [call('refund', 60_000), call('refund', 60_000)];
    const runs = [await alice.sendUntilEnd(toCall(kept)), await gone.sendUntilEnd(toCall(dropped))];
    company.outside().on(`refresh ${alice.id}`, () => 'promote');
    company.outside().on(`refresh ${gone.id}`, () => 'missing');

    for (const approval of await inboxOf(maria)) await decide(maria, approval);

    await waitForFollowUp(alice, runs[0]);
    expect(effectsOf(kept)).toMatchObject([{ seen: { roles: ['senior'] } }]);
    expect(await waitForFollowUp(gone, runs[1])).toMatchObject({ status: 'FAILED', usage: [] });
    expect([(await callOf(gone, runs[1])).status, effectsOf(dropped)]).toEqual(['NOT_RUN', []]);
  });
});

describe('a callback tool', () => {
  const post = async (url, body) =>
    (await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }))
      .status;

  async function waiting(tool = 'render', asked = call(tool)) {
    const { alice } = staff();
    const run = await alice.sendUntilEnd(toCall(asked));
    const task = { id: run.toolCalls[0].card.data.taskId };
    await alice.waitForStatus(task, 'AWAITING_CALLBACK');
    return { alice, run, task, asked, url: effectsOf(asked)[0].seen.callbackUrl };
  }

  it.each(['render', 'enqueue'])(
    '(%s) holds no worker, lives through a deploy, and takes the first of several results',
    async (tool) => {
      const { alice, run, task, asked, url } = await waiting(tool);
      expect(await company.sql('SELECT "leaseUntil" FROM tercet.run WHERE id = $1', [task.id])).toEqual([
        { leaseUntil: null },
      ]);
      await company.server.restart();

      const statuses = await Promise.all([1, 2, 3, 4].map((n) => post(url, { result: { n } })));

      expect(statuses.toSorted()).toEqual([204, 409, 409, 409]);
      await waitForFollowUp(alice, run);
      expect(await callOf(alice, run)).toMatchObject({
        status: 'SUCCEEDED',
        card: { data: { n: statuses.indexOf(204) + 1 } },
      });
      expect([
        await post(url, { error: 'Late.' }),
        effectsOf(asked).length,
        (await followUpsIn(alice, run)).length,
      ]).toEqual([409, 1, 1]);
    },
  );

  it.each([
    ['render', undefined],
    ['render', 'refuse'],
    ['render', 'reset'],
    ['enqueue', undefined],
  ])('(%s) takes a result that comes before execute has ended with %s', async (tool, verdict) => {
    const { alice } = staff();
    const asked = call(tool);
    company.outside().on(asked.args.key, ({ seen }) => post(seen.callbackUrl, { result: 'early' }).then(() => verdict));
    const run = await alice.sendUntilEnd(toCall(asked));

    await waitForFollowUp(alice, run);
    expect(await callOf(alice, run)).toMatchObject({ status: 'SUCCEEDED', card: { data: 'early' } });
  });

  it('keeps an early result through a cancel, but not for writes that were rolled back', async () => {
    const { alice } = staff();
    const [cancelled, undone] = [call('render'), call('enqueue')];
    const gate = new Gate();
    company
      .outside()
      .on(cancelled.args.key, ({ seen }) => post(seen.callbackUrl, { result: 1 }).then(() => gate.pass()));
    company.outside().on(undone.args.key, ({ seen }) => post(seen.callbackUrl, { result: 1 }).then(() => 'refuse'));
    const runs = [await alice.sendUntilEnd(toCall(cancelled)), await alice.sendUntilEnd(toCall(undone))];
    await gate.reached;
    await alice.cancel({ id: runs[0].toolCalls[0].card.data.taskId });

    await until(async () => (await callOf(alice, runs[0])).status === 'SUCCEEDED');
    await waitForFollowUp(alice, runs[1]);
    expect((await callOf(alice, runs[1])).status).toBe('FAILED');
  });

  it('still waits if its start was cut off, and fails with the error that is posted', async () => {
    const asked = call('render');
    company.outside().on(asked.args.key, () => 'reset');
    const { alice, run, url } = await waiting('render', asked);

    expect(await post(url, { error: 'Out of ink.' })).toBe(204);

    expect((await waitForFollowUp(alice, run)).input.text).toMatch(/failed.*Out of ink/s);
  });

  it('refuses a wrong address and a wrong or oversized body, and still takes the right one', async () => {
    const [{ alice, run, url }, other] = [await waiting(), await waiting()];
    const wrong = [{}, { result: 1, error: 'Both.' }, { error: 5 }, [], { result: 'x'.repeat(3 * 2 ** 20) }];

    expect(await Promise.all(wrong.map((body) => post(url, body)))).toEqual([400, 400, 400, 400, 413]);
    expect([await post(`${String(url)}x`, { result: 1 }), await post(`${String(url)}%00`, { result: 1 })]).toEqual([
      404, 404,
    ]);
    expect(await post(url, { result: 'x'.repeat(2 ** 20) })).toBe(204);

    await waitForFollowUp(alice, run);
    expect((await callOf(alice, run)).card.data).toMatchObject({ state: 'STORED' });
    expect((await other.alice.run(other.task)).status).toBe('AWAITING_CALLBACK');
    expect(company.server.output + JSON.stringify(company.model.requests.map(({ body }) => body))).not.toContain(
      url.slice(-43),
    );
  });

  it('has an unknown outcome once it has timed out or been cancelled, and a result after that gets 410', async () => {
    const cancelled = await waiting('enqueue');
    await cancelled.alice.cancel(cancelled.task);
    const [{ alice }, asked] = [staff(), call('hurry')];
    const run = await alice.sendUntilEnd(toCall(asked));
    await waitForFollowUp(alice, run);

    for (const each of [cancelled, { alice, run, url: effectsOf(asked)[0].seen.callbackUrl }]) {
      await waitForFollowUp(each.alice, each.run);
      expect([await post(each.url, { result: 1 }), await post(each.url, { result: 1 })]).toEqual([410, 410]);
      expect((await callOf(each.alice, each.run)).status).toBe('OUTCOME_UNKNOWN');
    }
  });
});

it("does not let an edit repeat the write of a failed run's delegate that has yet to report", async () => {
  const { alice } = staff();
  const note = call('note');
  const run = await alice.sendUntilEnd(toCall({ name: 'ask_clerk', args: { task: toCall(note) } }));
  // The rows as they are between a run's failure and the outbox's delivery of its children's reports.
  await company.sql(`UPDATE tercet.run SET status = 'FAILED' WHERE id = $1`, [run.id]);
  await company.sql('UPDATE tercet.tool_call SET "clientAnswer" = NULL WHERE "runId" = $1', [run.id]);

  const edited = await alice.sendUntilEnd(toCall(note), { replaceRunId: run.id });

  await company.sql(`UPDATE tercet.run SET status = 'COMPLETED' WHERE id = $1`, [run.id]);
  expect([edited.toolCalls[0].status, effectsOf(note).length]).toEqual(['NOT_RUN', 1]);
});
