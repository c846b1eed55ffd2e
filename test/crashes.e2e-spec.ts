import { beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { ANSWER, newKey, onEachQueue, sendAndApprove, type ToolName, use, useFleet } from './support/fleet/index.js';
import { Gate, type Server, textsOf, until, type User } from './support/index.js';

/** More than an approved run has. */
const FAULT_POINTS = 22;

onEachQueue((queue) => {
  const fleet = useFleet(queue, { TERCET_POOL_SIZE: '30' });
  let alice: User;
  // Only one worker is at work when a scene begins, so that it gets all the runs.
  let worker: Server;

  beforeAll(async () => {
    // Its leases are long, so that nothing but the kill takes a run from it.
    const doomed = { REPORT_FAULT_POINTS: '1', TERCET_LEASE_MS: '120000' };
    const [api, first] = await Promise.all([fleet.start('api'), fleet.start('worker', doomed)]);
    [alice, worker] = [api.user(), first];
  });

  async function heldInTool(tool: ToolName) {
    const key = newKey();
    const gate = fleet.outside.holdFirst(key);
    const run = await (tool === 'look_up' ? alice.send(use(tool, key)) : sendAndApprove(alice, tool, key));
    await gate.reached;
    return { key, run, gate };
  }

  async function heldInAnswer() {
    const [key, gate] = [newKey(), new Gate()];
    fleet.model.when(key, ({ attempt }) => (attempt === 1 ? { text: ['Half', gate, ' and the rest'] } : 'Whole'));
    const run = await alice.send(key);
    const following = alice.follow(run);
    await following.waitFor('TEXT_MESSAGE_CONTENT');
    return { run, gate, following };
  }

  const holdOneOfEach = async () => {
    const tools = (['look_up', 'write_row', 'send_mail', 'charge', 'charge'] as const).map(heldInTool);
    const [answer, read, row, mail, charge, declined] = await Promise.all([heldInAnswer(), ...tools]);
    fleet.outside.on(declined!.key, () => 'refuse');
    return { answer, read: read!, row: row!, mail: mail!, charge: charge!, declined: declined! };
  };
  type Scene = Awaited<ReturnType<typeof holdOneOfEach>>;

  function expectRecoveryOf(scene: () => Scene) {
    it('runs a database tool again, and keeps its writes once', async () => {
      const { run, key } = scene().row;
      expect(await alice.waitForEnd(run)).toMatchObject({ status: 'COMPLETED', toolCalls: [{ status: 'SUCCEEDED' }] });
      expect(fleet.outside.visitsFor(key)).toHaveLength(2);
      expect(await fleet.effects('write_row', key)).toBe(1);
    });

    it('does not repeat an external tool, and says that its outcome is unknown', async () => {
      const { run, key } = scene().mail;
      expect((await alice.waitForEnd(run)).toolCalls).toMatchObject([{ status: 'OUTCOME_UNKNOWN' }]);
      expect(fleet.toldModel(key)).toMatchObject([{ code: 'OUTCOME_UNKNOWN' }]);
      expect(await fleet.effects('send_mail', key)).toBe(1);
    });

    it('repeats a read, and an idempotent tool with the same key', async () => {
      const { read, charge } = scene();
      for (const { run, key } of [read, charge]) {
        const [{ id, status }] = (await alice.waitForEnd(run)).toolCalls;
        expect(status).toBe('SUCCEEDED');
        expect(fleet.outside.visitsFor(key).map(({ idempotencyKey }) => idempotencyKey)).toEqual([id, id]);
      }
    });

    it('does not say that nothing happened when only the second try of an idempotent tool is refused', async () => {
      expect((await alice.waitForEnd(scene().declined.run)).toolCalls).toMatchObject([{ status: 'OUTCOME_UNKNOWN' }]);
    });

    it('discards half an answer for a whole one', async () => {
      expect([...textsOf(await scene().answer.following.all()).values()]).toEqual(['Whole']);
    });
  }

  describe('after kill -9 of a worker', () => {
    let scene: Scene;
    let stopped: Awaited<ReturnType<typeof runToPoint>>[];
    let begun: Set<string>;
    const points = new Map<string, { stopAt: number; stoppedAt?: string }>();

    async function approve(run, following) {
      await alice.approve({ ...run, approvals: (await following.waitFor('RUN_FINISHED')).approvals });
    }

    /** The run stands still at its nth point, with all of the worker's hold on it, until the process is killed. */
    async function runToPoint(tool: ToolName, stopAt: number) {
      const key = newKey();
      const run = await alice.send(use(tool, key));
      const point: { stopAt: number; stoppedAt?: string } = { stopAt };
      points.set(run.id, point);
      const following = alice.follow(run);
      const reached = (outcome: string) => following.events.find((event) => event.outcome === outcome);
      await until(() => point.stoppedAt ?? reached('INTERRUPT'));
      if (!point.stoppedAt) await approve(run, following);
      await until(() => point.stoppedAt ?? reached('SUCCESS'));
      return { tool, key, run, following, ...point };
    }

    beforeAll(async () => {
      scene = await holdOneOfEach();
      // Slower than the wait in which steps share a commit, so that each has its own.
      fleet.paceMs = 40;
      fleet.outside.otherwise = async ({ what, key }) => {
        if (!what.includes('-') || Object.values(scene).some(({ run }) => run.id === key)) return;
        const point = await until(() => points.get(key));
        if (fleet.outside.visitsFor(key).length < point.stopAt) return;
        point.stoppedAt ??= what;
        await new Gate().pass();
      };
      const all = Array.from({ length: FAULT_POINTS }, (_, index) => index + 1);
      stopped = await Promise.all(all.flatMap((nth) => [runToPoint('write_row', nth), runToPoint('send_mail', nth)]));

      await worker.kill();
      const running = await fleet.sql(`SELECT "runId" FROM tercet.tool_call WHERE status = 'RUNNING'`);
      begun = new Set(running.map(({ runId }) => runId));
      fleet.paceMs = 0;
      fleet.outside.otherwise = () => undefined;
      await fleet.sql('UPDATE tercet.run SET "leaseUntil" = now() WHERE "leaseUntil" IS NOT NULL');
      worker = await fleet.start('worker');
    }, 120_000);

    it('completes an approved run elsewhere, whichever commit it stood before or after', async () => {
      await Promise.all(stopped.map(({ run, following }) => approve(run, following)));

      for (const { tool, key, run, following, stopAt, stoppedAt } of stopped) {
        const events = await following.all();
        const results = events.filter(({ type }) => type === 'TOOL_CALL_RESULT').map(({ status }) => status);
        const effects = await fleet.effects(tool, key);
        const mayBe = tool === 'send_mail' && begun.has(run.id) ? /^OUTCOME_UNKNOWN [01]$/ : /^SUCCEEDED 1$/;

        expect({ stopAt, stoppedAt, call: `${results.join()} ${effects}` }).toMatchObject({
          call: expect.stringMatching(mayBe),
        });
        expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
        expect([...textsOf(events).values()]).toEqual([ANSWER]);
        expect(await alice.run(run)).toMatchObject({ status: 'COMPLETED', answer: { text: ANSWER } });
      }
      // Some runs were stopped at each kind of point, and the last ones found none left to stop at.
      const kinds = new Set(stopped.map(({ stoppedAt }) => stoppedAt));
      expect(kinds).toEqual(new Set(['before-commit', 'after-commit', 'after-tool', undefined]));
      expect(stopped.slice(-2).map(({ stoppedAt }) => stoppedAt)).toEqual([undefined, undefined]);
    });

    expectRecoveryOf(() => scene);
  });

  describe('after a worker is frozen past its lease, and then goes on', () => {
    let scene: Scene, thawed: Server, logBefore: unknown;
    const log = () => fleet.sql('SELECT id, "lastSeq" FROM tercet.session ORDER BY id');

    beforeAll(async () => {
      scene = await holdOneOfEach();
      thawed = worker;
      thawed.signal('SIGSTOP');
      for (const { gate } of Object.values(scene)) gate.open();
      worker = await fleet.start('worker');
      for (const { run } of Object.values(scene)) await alice.waitForEnd(run);
      logBefore = await log();
      thawed.signal('SIGCONT');
      await until(async () => (await fetch(`${thawed.url}/readyz`)).ok);
    });

    expectRecoveryOf(() => scene);

    it('has had nothing more from the first', async () => {
      // Once it has exited, whatever it meant to write has been tried.
      expect(await thawed.stop()).toBe(0);
      expect(await log()).toEqual(logBefore);
      await thawed.start();
    });

    it('takes a run from a worker that froze before it had read the run', async () => {
      const waitsFor = (event: string) =>
        fleet.sql('SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = $1', [event]);
      for (const each of [thawed, worker]) each.signal('SIGSTOP');
      // More than a socket holds, so that Postgres cannot finish the statement.
      const run = await alice.send('x'.repeat(190_000), { context: 'y'.repeat(100_000) });
      const blocker = new pg.Client(fleet.database.url);
      await blocker.connect();
      await blocker.query(`BEGIN; SELECT FROM tercet.run WHERE id = '${run.id}' FOR UPDATE`);
      thawed.signal('SIGCONT');
      await until(async () => (await waitsFor('transactionid')).length > 0);

      thawed.signal('SIGSTOP');
      await blocker.end();
      await until(async () => (await waitsFor('ClientWrite')).length > 0);
      worker.signal('SIGCONT');

      expect((await alice.waitForEnd(run)).status).toBe('COMPLETED');
      thawed.signal('SIGCONT');
    });

    it('fails a run that five workers in a row stop at, and can retry it', async () => {
      const key = newKey();
      fleet.outside.on(key, async ({ pid }) => {
        const visits = fleet.outside.visitsFor(key).length;
        if (visits > 5) return;
        for (const each of [thawed, worker]) each.signal(each.process.child.pid === pid ? 'SIGSTOP' : 'SIGCONT');
        await new Gate().pass();
      });
      const run = await sendAndApprove(alice, 'write_row', key);

      const failed = await alice.waitForEnd(run);
      for (const each of [thawed, worker]) each.signal('SIGCONT');

      expect(failed).toMatchObject({
        status: 'FAILED',
        error: { code: 'INTERNAL' },
        toolCalls: [{ status: 'NOT_RUN' }],
      });
      expect(fleet.outside.visitsFor(key)).toHaveLength(5);
      expect(await fleet.effects('write_row', key)).toBe(0);
      expect(await thawed.stop()).toBe(0);
      await alice.retry(run);
      expect((await alice.waitForEnd(run)).status).toBe('COMPLETED');
    });
  });

  it('on SIGTERM hands over a run that waits for the model at once, and lets running tools finish', async () => {
    const { answer, ...tools } = await holdOneOfEach();
    await fleet.start('worker');

    const exited = worker.stop();
    expect([...textsOf(await answer.following.all()).values()]).toEqual(['Whole']);
    expect(worker.process.running).toBe(true);
    for (const { gate } of Object.values(tools)) gate.open();

    expect(await exited).toBe(0);
    for (const { run, key } of Object.values(tools)) {
      expect(await alice.waitForEnd(run)).toMatchObject({ status: 'COMPLETED', toolCalls: [{ status: 'SUCCEEDED' }] });
      expect(fleet.outside.visitsFor(key)).toHaveLength(1);
    }
  });
});
