import { describe, expect, it } from '@jest/globals';
import { fitting } from './support/card-schemas.js';
import { call, decide, useCompany } from './support/company.js';
import { startServer, until } from './support/index.js';
import { createSchedule, MAKE_DUE, schedulesOf } from './support/schedules.js';
import { WebhookReceiver } from './support/webhook-receiver.js';

let receiver: WebhookReceiver;
const company = useCompany(async () => {
  receiver = await WebhookReceiver.start();
  const webhooks = [{ url: receiver.url, secret: receiver.secret, events: ['schedule.paused'] }];
  return { WEBHOOKS: JSON.stringify(webhooks), LIMITS: JSON.stringify({ userSchedules: 3 }) };
});
const { staff, toCall, effectsOf } = company;

const YEARLY = { cron: '0 9 1 7 *', timeZone: 'Europe/Berlin' };
const soon = () => new Date(Date.now() + 500).toISOString();
const only = async (user) => (await schedulesOf(user))[0];
const runsIn = ({ sessionId }) =>
  company.sql('SELECT id, status FROM tercet.run WHERE "sessionId" = $1 ORDER BY turn', [sessionId]);
const change = async (user, what, { id }) =>
  (await user.gql(`mutation { done: ${what}Schedule(id: "${id}") { status nextAt } }`)).done;

/** Resolves once a worker has dealt with the time. */
async function fall(user, schedule, ago = '1 second') {
  await company.sql(MAKE_DUE, [[schedule.id], ago]);
  return until(async () => {
    const now = await only(user);
    return (!now.nextAt || new Date(now.nextAt) > new Date()) && now;
  });
}

describe('a schedule', () => {
  it('fires once at its time, in a session of its own, and the model is told why', async () => {
    const { alice, maria } = staff();
    await createSchedule(maria, { text: 'Not yet', at: new Date(Date.now() + 3_600_000).toISOString() });
    const text = `Overdue invoices of ${alice.id}`;
    const input = { text, at: soon(), timeZone: 'Asia/Seoul', requestId: 'once' };
    const [made, again] = await Promise.all([createSchedule(alice, input), createSchedule(alice, input)]);

    const { lastRun } = await until(async () => (await only(alice)).lastRun && only(alice));

    expect([again.id, lastRun.trigger, (await alice.waitForEnd(lastRun)).input.text]).toEqual([
      made.id,
      'SCHEDULE',
      text,
    ]);
    expect(await schedulesOf(alice)).toMatchObject([{ status: 'DONE', nextAt: null, sessionId: made.sessionId }]);
    expect(await schedulesOf(maria)).toMatchObject([{ status: 'ACTIVE', lastRun: null }]);
    expect(JSON.stringify(company.model.requestsFor(text)[0].body.messages)).toMatch(/it is due now.*Asia\/Seoul/);
    expect((await alice.gql('{ sessions { nodes { hasNews } } }')).sessions.nodes).toEqual([{ hasNews: true }]);
  });

  it('runs once after an outage, and not behind its own run, which waits for approval like any other', async () => {
    const { alice } = staff();
    const asked = call('refund', 5);
    const made = await createSchedule(alice, { ...YEARLY, text: toCall(asked) });
    expect(made.nextAt).toMatch(/-07-01T07:00:00/);

    const { lastRun, nextAt } = await fall(alice, made, '3 years');
    const paused = await alice.waitForPause(lastRun);
    await fall(alice, made);
    expect([nextAt, await runsIn(made)]).toEqual([made.nextAt, [{ id: lastRun.id, status: 'AWAITING_APPROVAL' }]]);

    await alice.approve(paused);
    await alice.waitForEnd(paused);
    expect([(await fall(alice, made)).lastRun.id === lastRun.id, effectsOf(asked).length]).toEqual([false, 1]);
  });

  it("waits behind its user's paused run, and leaves the session's agent and zone as they were", async () => {
    const { alice } = staff();
    const paused = await alice.sendUntilPaused(toCall(call('refund', 5)), { timeZone: 'America/Lima' });
    const made = await createSchedule(alice, {
      ...YEARLY,
      text: 'Report',
      sessionId: paused.sessionId,
      agent: 'clerk',
    });

    await fall(alice, made);

    expect((await runsIn(made)).map(({ status }) => status)).toEqual(['AWAITING_APPROVAL', 'QUEUED']);
    expect(await company.sql('SELECT agent, "timeZone" FROM tercet.session WHERE id = $1', [made.sessionId])).toEqual([
      { agent: 'default', timeZone: 'America/Lima' },
    ]);
    await alice.sendUntilEnd('Never mind', { sessionId: made.sessionId, whenBusy: 'REPLACE' });
    expect((await runsIn(made)).map(({ status }) => status)).toEqual(['CANCELLED', 'COMPLETED', 'COMPLETED']);
  });

  it('pauses itself and says so after three failures in a row, and begins anew when resumed', async () => {
    const { alice } = staff();
    const text = `Flaky ${alice.id}`;
    let fails = true;
    company.model.when(
      (request) => request.text === text,
      () => (fails ? { error: { status: 401 } } : 'Fine.'),
    );
    const made = await createSchedule(alice, { ...YEARLY, text });
    const play = async (...outcomes) => {
      const notices = `SELECT FROM tercet.outbox WHERE type = 'schedule.run_failed' AND data ->> 'sessionId' = $1`;
      for (fails of outcomes) {
        await alice.waitForEnd((await fall(alice, made)).lastRun);
        await until(async () => (await company.sql(notices, [made.sessionId])).length === 0);
      }
    };

    await play(true, true, false, true, true);
    expect((await only(alice)).status).toBe('ACTIVE');
    await play(true);

    await until(() => receiver.triesFor(alice).length);
    expect(await only(alice)).toMatchObject({
      status: 'PAUSED',
      nextAt: null,
      pausedReason: expect.stringContaining('last 3 runs failed'),
    });
    const told = await alice.waitForEnd((await runsIn(made)).at(-1));
    expect([told.input.text, receiver.triesFor(alice)[0].data.scheduleId]).toEqual([
      expect.stringContaining('is paused'),
      made.id,
    ]);

    expect(await change(alice, 'resume', made)).toEqual({ status: 'ACTIVE', nextAt: made.nextAt });
    await play(true);
    expect((await only(alice)).status).toBe('ACTIVE');
  });

  it('is stopped by refreshCaller, keeps its time while that fails, and runs as whom it returns', async () => {
    const { alice } = staff();
    const asked = call('note');
    const made = await createSchedule(alice, { ...YEARLY, text: toCall(asked) });
    const refresh = (verdict) => company.outside().on(`refresh ${alice.id}`, () => verdict);

    refresh('missing');
    expect([(await fall(alice, made)).status, await runsIn(made)]).toEqual(['PAUSED', []]);

    refresh('reset');
    await change(alice, 'resume', made);
    await company.sql(MAKE_DUE, [[made.id], '1 second']);
    await until(
      async () =>
        (await company.sql('SELECT FROM tercet.schedule WHERE id = $1 AND "failedStarts" = 1', [made.id])).length,
    );
    refresh('promote');
    await company.sql('UPDATE tercet.schedule SET "dueAt" = now() WHERE id = $1', [made.id]);

    expect(await until(() => effectsOf(asked)[0])).toMatchObject({ seen: { roles: ['senior'] } });
  });

  it("is its user's alone, over REST too, and goes with its session", async () => {
    const { alice, maria, admin } = staff();
    const made = (
      await alice
        .post('/v1/agent/schedules')
        .send({ ...YEARLY, text: 'Report' })
        .expect(201)
    ).body;

    for (const other of [maria, admin]) {
      await expect(change(other, 'pause', made)).rejects.toMatchObject({ code: 'NOT_FOUND' });
      await expect(createSchedule(other, { ...YEARLY, text: 'Mine', sessionId: made.sessionId })).rejects.toMatchObject(
        { code: 'NOT_FOUND' },
      );
      expect([await schedulesOf(other), await other.gql(`mutation { deleteSchedule(id: "${made.id}") }`)]).toEqual([
        [],
        { deleteSchedule: false },
      ]);
    }
    await alice.post(`/v1/agent/schedules/${made.id}/pause`).expect(200);
    expect((await alice.get('/v1/agent/schedules')).body).toMatchObject([{ status: 'PAUSED', pausedReason: null }]);
    expect((await alice.session(made.sessionId)).messages.nodes).toEqual([]);
    await alice.deleteSession(made.sessionId);
    expect(await schedulesOf(alice)).toEqual([]);
  });

  it.each([
    [{ cron: 'every monday' }, /five fields/],
    [{ cron: '61 * * * *' }, /minute: 61/],
    [{ cron: '0 0 30 2 *' }, /no day ever matches/],
    [{ cron: '*/10 * * * * *' }, /limits.scheduleIntervalMs/],
    [{ cron: '0 9 * * *', timeZone: 'Mars/Olympus' }, /timeZone .* is unknown/],
    [{ at: '2020-01-01T00:00:00Z' }, /at has passed/],
    [{ cron: '0 9 * * *', at: '2099-01-01T00:00:00Z' }, /either cron/],
    [{}, /either cron/],
    [{ ...YEARLY, agent: 'nobody' }, /no agent/],
    [{ ...YEARLY, text: 'Something forbidden' }, /not allowed/],
  ])('is refused with the reason for %j, and leaves no session', async (input, said) => {
    const { alice } = staff();

    await expect(createSchedule(alice, { text: 'Report', ...input })).rejects.toMatchObject({
      message: expect.stringMatching(said),
    });
    expect((await alice.gql('{ sessions { nodes { id } } }')).sessions.nodes).toEqual([]);
  });

  it('is one of at most limits.userSchedules, however many are sent at once', async () => {
    const { alice } = staff();
    const made = await Promise.allSettled(
      Array.from({ length: 6 }, () => createSchedule(alice, { ...YEARLY, text: 'Report' })),
    );

    expect(made.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
      Array(3).fill(expect.stringContaining('limits.userSchedules')),
    );
  });
});

describe('the model', () => {
  const create = (args) => ({ name: 'create_schedule', args: { text: 'Send the overdue invoices.', ...args } });
  const list = { name: 'list_schedules', args: {} };

  it('makes one after a preview of its next three times, lists it and deletes it', async () => {
    const { alice } = staff();
    const run = await alice.sendUntilPaused(toCall(create({ cron: '0 9 * * MON' })), {
      timeZone: 'Europe/Berlin',
      locale: 'en-GB',
    });
    expect(fitting(run.approvals[0].preview).text.match(/Monday.* 0?9:00/g)).toHaveLength(3);
    expect(await schedulesOf(alice)).toEqual([]);
    await alice.approve(run);
    const { id } = fitting((await alice.waitForEnd(run)).toolCalls[0].card).data;
    expect(await schedulesOf(alice)).toMatchObject([{ id, sessionId: run.sessionId }]);

    const deleting = await alice.sendUntilPaused(toCall([list], [{ name: 'delete_schedule', args: { id } }]));
    expect(deleting.toolCalls[0].card.data.schedules).toMatchObject([{ id, text: 'Send the overdue invoices.' }]);
    await alice.approve(deleting);
    await alice.waitForEnd(deleting);
    expect(await schedulesOf(alice)).toEqual([]);
  });

  it('is told what is wrong with its time, and nobody is asked', async () => {
    const { toolCalls } = await staff().alice.sendUntilEnd(
      toCall(create({ at: 'tomorrow' }), create({ cron: '* * *' })),
    );

    expect(toolCalls.map(({ card }) => card.text)).toEqual([
      expect.stringContaining('at must be'),
      expect.stringContaining('five fields'),
    ]);
  });

  it('cannot carry untrusted text past a standing approval in one', async () => {
    const { alice } = staff();
    const granting = await alice.sendUntilPaused(toCall(call('refund', 1)));
    await decide(alice, granting.approvals[0], { standing: {} });
    const write = call('refund', 499);
    const run = await alice.sendUntilPaused(
      toCall([call('read_mail')], [create({ text: toCall(write), cron: YEARLY.cron })]),
    );
    await alice.approve(run);
    await alice.waitForEnd(run);

    await alice.waitForPause((await fall(alice, await only(alice))).lastRun);

    expect(effectsOf(write)).toEqual([]);
    expect((await alice.sendUntilEnd(toCall(list))).toolCalls[0].card.data.schedules[0].text).toContain(
      'Not shown here',
    );
  });

  it('sets a reminder even if it is only the demo model, with no config', async () => {
    const server = await startServer();
    const alice = server.user();
    const run = await alice.sendUntilPaused('Remind me in 2 seconds to stretch');
    await alice.approve(run);
    expect((await alice.waitForEnd(run)).answer.text).toBe('I will remind you here.');

    const reminder = await alice.waitForEnd(await until(async () => (await only(alice)).lastRun));
    expect(reminder).toMatchObject({ sessionId: run.sessionId, answer: { text: 'This is your reminder to stretch.' } });
    const weekly = await alice.sendUntilPaused('Remind me every Monday at 9am to call Bo');
    expect(weekly.approvals[0].preview.data).toMatchObject({ cron: '0 9 * * MON', text: 'Remind me to call Bo.' });
    await server.stop();
  });
});
