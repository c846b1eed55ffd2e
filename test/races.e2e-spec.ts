import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { ANSWER, newKey, onEachQueue, sendAndApprove, use, useFleet } from './support/fleet/index.js';
import { createEvent, Gate, type Server, textsOf, until } from './support/index.js';

const RUNS_PER_MINUTE = 12;
const times = <T>(count: number, work: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const codeOf = (request: Promise<unknown>) =>
  request.then(
    () => 'OK',
    ({ code }) => code,
  );

onEachQueue((queue) => {
  const fleet = useFleet(queue, { TERCET_LEASE_MS: undefined, TERCET_RUNS_PER_MINUTE: String(RUNS_PER_MINUTE) });
  let one: Server, other: Server, worker: Server;

  beforeAll(async () => {
    [one, other, worker] = await Promise.all([fleet.start('api'), fleet.start('api'), fleet.start('worker')]);
    fleet.model.when('Lunch', { calls: [createEvent()] });
  });

  it('starts several processes at once on an empty database', async () => {
    for (const server of [one, other, worker]) {
      expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
      expect(server.logs.filter(({ level }) => level !== 'info')).toEqual([]);
    }
  });

  describe('an approval', () => {
    it('makes one event when it is given 20 times at once through two processes', async () => {
      const alice = one.user();
      const run = await alice.sendUntilPaused('Lunch');

      await times(20, (index) => alice.on(index % 2 ? one : other).approve(run));

      expect(await alice.waitForEnd(run)).toMatchObject({ status: 'COMPLETED', approvals: [{ decidedBy: alice.id }] });
      expect(await alice.calendar()).toHaveLength(1);
    });

    it('that races a rejection has one winner, with whom the calendar agrees', () =>
      times(6, async (index) => {
        const alice = one.user();
        const run = await alice.sendUntilPaused('Lunch');

        const [first, second] = index % 2 ? [alice, alice.on(other)] : [alice.on(other), alice];
        const [approved, rejected] = await Promise.all([codeOf(first.approve(run)), codeOf(second.reject(run))]);

        expect(new Set([approved, rejected])).toEqual(new Set(['OK', 'APPROVAL_CLOSED']));
        expect((await alice.waitForEnd(run)).approvals[0].status).toBe(approved === 'OK' ? 'APPROVED' : 'REJECTED');
        expect(await alice.calendar()).toHaveLength(approved === 'OK' ? 1 : 0);
      }));

    it("that races a cancel leaves the call's status and the calendar in agreement", async () => {
      const CANCEL_FIRST = 'APPROVAL_CLOSED CANCELLED CANCELLED NOT_RUN 0';
      const CANCEL_BETWEEN = ['OK APPROVED CANCELLED NOT_RUN 0', 'OK APPROVED CANCELLED SUCCEEDED 1'];
      const CANCEL_LAST = 'OK APPROVED COMPLETED SUCCEEDED 1';
      /** `play` resolves with what the approval was told. */
      async function outcomeOf(play) {
        const alice = one.user();
        const run = await alice.sendUntilPaused('Lunch');
        const code = await play({
          approve: () => codeOf(alice.approve(run)),
          cancel: () => alice.on(other).cancel(run),
          end: () => alice.waitForEnd(run),
        });
        const { status, approvals, toolCalls } = await alice.waitForEnd(run);
        return [code, approvals[0].status, status, toolCalls[0].status, (await alice.calendar()).length].join(' ');
      }

      expect(await outcomeOf(({ approve, cancel }) => cancel().then(approve))).toBe(CANCEL_FIRST);
      expect(await outcomeOf(({ approve, cancel, end }) => approve().finally(() => end().then(cancel)))).toBe(
        CANCEL_LAST,
      );
      for (const delayMs of [0, 0, 5, 10, 15, 20, 30, 50]) {
        const race = async ({ approve, cancel }) => (await Promise.all([approve(), sleep(delayMs).then(cancel)]))[0];
        expect([CANCEL_FIRST, ...CANCEL_BETWEEN, CANCEL_LAST]).toContain(await outcomeOf(race));
      }
    });

    it('is not asked for again when the model repeats a call that was rejected', async () => {
      const [alice, key] = [one.user(), newKey()];
      const call = { name: 'send_mail', args: { key } };
      fleet.model.when(key, { calls: [[call], [call]] });
      const run = await alice.sendUntilPaused(key);

      await alice.reject(run, 'Not today');

      expect(await alice.waitForEnd(run)).toMatchObject({ status: 'COMPLETED', approvals: [{ status: 'REJECTED' }] });
      expect(fleet.toldModel(key)).toEqual([
        { code: 'REJECTED', error: expect.stringContaining('Not today') },
        { code: 'REJECTED', error: expect.stringContaining('Do not propose it again') },
      ]);
      expect(await fleet.effects('send_mail', key)).toBe(0);
    });

    it('stays open after an edit that does not fit, and runs one that does', async () => {
      const [alice, key, edited] = [one.user(), newKey(), newKey()];
      const run = await alice.sendUntilPaused(use('write_row', key));

      expect(await codeOf(alice.approve(run, { key: 7 }))).toBe('BAD_USER_INPUT');
      expect(await alice.pendingApprovals()).toHaveLength(1);
      await alice.approve(run, { key: edited });

      expect((await alice.waitForEnd(run)).toolCalls).toMatchObject([{ status: 'SUCCEEDED', args: { key: edited } }]);
      expect([await fleet.effects('write_row', key), await fleet.effects('write_row', edited)]).toEqual([0, 1]);
      expect(fleet.model.requestsFor(key).at(-1)!.results).toMatchObject([{ args: { key: edited } }]);
    });
  });

  it.each([
    ['send_mail', 'refuse', 'FAILED', 1],
    ['send_mail', 'reset', 'OUTCOME_UNKNOWN', 1],
    ['write_row', 'reset', 'FAILED', 0],
  ] as const)('ends a call to %s that meets a %s as %s', async (tool, verdict, status, effects) => {
    const [alice, key] = [one.user(), newKey()];
    fleet.outside.on(key, () => verdict);

    const run = await alice.waitForEnd(await sendAndApprove(alice, tool, key));

    expect(run).toMatchObject({ status: 'COMPLETED', toolCalls: [{ status }], answer: { text: ANSWER } });
    expect(fleet.toldModel(key)).toMatchObject([{ code: status }]);
    expect(await fleet.effects(tool, key)).toBe(effects);
  });

  it('lets a client that lost its socket in mid-answer go on through another process', async () => {
    const [alice, key, gate] = [one.user(), newKey(), new Gate()];
    fleet.model.when(key, { answer: { text: ['One', ' two', gate, ' three', ' four'], paceMs: 60 } });
    const run = await alice.send(key);
    const before = alice.follow(run);
    await before.waitFor(({ delta }) => delta?.endsWith(' two'));

    await before.close();
    gate.open();
    const events = [...before.events, ...(await alice.on(other).events(run, before.events.at(-1).seq))];

    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
    expect([...textsOf(events).values()]).toEqual(['One two three four']);
  });

  describe('a cancel', () => {
    async function cancelAndGoOn(alice, run) {
      const cancelled = await alice.on(other).cancel(run);
      expect(cancelled.status).toBe('CANCELLED');
      expect((await alice.events(run)).at(-1)).toMatchObject({ outcome: 'CANCELLED' });
      expect((await alice.sendUntilEnd('Next', { sessionId: run.sessionId })).answer.text).toBe('You said: Next');
      return cancelled;
    }

    it("closes the model's stream, and ends a run that waits behind it", async () => {
      const [alice, key] = [one.user(), newKey()];
      fleet.model.when(key, { answer: { text: ['So far', new Gate()] } });
      const run = await alice.send(key);
      const waiting = await alice.send('Never seen', { sessionId: run.sessionId });
      await alice.follow(run).waitFor('TEXT_MESSAGE_CONTENT');

      expect(await alice.cancel(waiting)).toMatchObject({ status: 'CANCELLED' });
      await cancelAndGoOn(alice, run);

      await until(() => fleet.model.requestsFor(key)[0]!.closed);
      expect(fleet.model.requestsFor('Never seen')).toEqual([]);
    });

    it.each([
      ['write_row', 'NOT_RUN', 0],
      ['send_mail', 'OUTCOME_UNKNOWN', 1],
    ] as const)('stops %s while it runs, and reports %s', async (tool, status, effects) => {
      const [alice, key] = [one.user(), newKey()];
      const gate = fleet.outside.holdFirst(key);
      const run = await sendAndApprove(alice, tool, key);
      await gate.reached;

      expect((await cancelAndGoOn(alice, run)).toolCalls).toMatchObject([{ status }]);

      await until(() => fleet.outside.visitsFor(key)[0]!.hungUp);
      expect(await fleet.effects(tool, key)).toBe(effects);
    });

    it('closes the approval of a paused run', async () => {
      const alice = one.user();
      const run = await alice.sendUntilPaused('Lunch');

      expect((await cancelAndGoOn(alice, run)).approvals).toMatchObject([{ status: 'CANCELLED' }]);
      expect(await codeOf(alice.approve(run))).toBe('APPROVAL_CLOSED');
    });
  });

  it('shares the rate limit between processes, and keeps it to one user', async () => {
    const alice = one.user();

    const codes = await times(20, (index) => codeOf(alice.on(index % 2 ? one : other).send('Hello')));

    expect(codes.filter((code) => code === 'OK')).toHaveLength(RUNS_PER_MINUTE);
    expect(new Set(codes)).toEqual(new Set(['OK', 'RATE_LIMITED']));
    expect((await one.user().sendUntilEnd('Hello')).status).toBe('COMPLETED');
  });

  it("keeps the caller's token and the provider's key out of the database, the events and the logs", async () => {
    const [alice, key] = [one.user(), newKey()];
    const apiKey = fleet.model.env.OPENAI_API_KEY!;
    fleet.model.when(key, () => ({ error: { status: 401, message: `Incorrect API key provided: ${apiKey}` } }));
    const runs = [await sendAndApprove(alice, 'write_row', newKey()), await alice.send(key)];

    const events = await Promise.all(runs.map((run) => alice.events(run)));
    const tables = await fleet.sql(`
      SELECT query_to_xml(format('TABLE %I.%I', schemaname, tablename), false, false, '') AS rows
      FROM pg_tables WHERE schemaname LIKE 'tercet%'`);
    const everything = JSON.stringify([events, tables, fleet.servers.map(({ output }) => output)]);

    expect(JSON.stringify(tables)).toContain(alice.id);
    expect(everything).toContain('MODEL_FAILED');
    for (const secret of [apiKey, alice.token.split('.')[2]!]) expect(everything.includes(secret)).toBe(false);
  });

  describe('after a deploy that removes a tool and shortens the life of approvals', () => {
    const key = newKey();
    let bob, paused;

    beforeAll(async () => {
      bob = one.user();
      paused = await bob.sendUntilPaused(use('send_mail', key));
      await worker.restart({ env: { WITHOUT_TOOL: 'send_mail', LIMITS: '{"approvalLifeMs":1}' } });
    });

    it('completes a run whose approved tool is gone, without the call', async () => {
      await bob.approve(paused);

      expect(await bob.waitForEnd(paused)).toMatchObject({ status: 'COMPLETED', toolCalls: [{ status: 'NOT_RUN' }] });
      expect(fleet.toldModel(key)).toMatchObject([{ code: 'NOT_RUN' }]);
      expect(await fleet.effects('send_mail', key)).toBe(0);
    });

    it('goes on when nobody decides, tells the model, and refuses a late approval', async () => {
      const [alice, key] = [one.user(), newKey()];

      const run = await alice.sendUntilEnd(use('write_row', key));

      expect(run).toMatchObject({ status: 'COMPLETED', approvals: [{ status: 'EXPIRED', decidedBy: null }] });
      expect(fleet.toldModel(key)).toMatchObject([{ code: 'EXPIRED' }]);
      const late = alice.decide(run, [{ approvalId: run.approvals[0].id, approve: true }]);
      expect(await codeOf(late)).toBe('APPROVAL_CLOSED');
      expect(await fleet.effects('write_row', key)).toBe(0);
    });
  });
});
