import { expect, it } from '@jest/globals';
import { ask, newKey, RELAYED, type ToolName, use, useFleet } from './support/fleet/index.js';
import { Gate, needs, textsOf, until } from './support/index.js';

const AGENTS = JSON.stringify({ default: { delegates: ['finance'] }, finance: {} });

/** More than each of the two runs has. */
const FAULT_POINTS = 24;

interface Trial {
  tool: ToolName;
  who: 'parent' | 'child';
  stopAt: number;
  stoppedAt?: string;
}

needs('valkey-server').describe('with the queue in Valkey', () => {
  const fleet = useFleet('Valkey', { AGENTS, TERCET_POOL_SIZE: '30', TERCET_CONCURRENCY: '300' });

  it('has one effect and one answer, whichever commit of the parent or the child a worker is killed at', async () => {
    // Its leases are long, so that nothing but the kill takes a run from it.
    const doomed = { REPORT_FAULT_POINTS: '1', TERCET_LEASE_MS: '240000' };
    const [api, worker] = await Promise.all([fleet.start('api'), fleet.start('worker', doomed)]);
    const alice = api.user();
    const trials = new Map<string, Trial>();

    // Slower than the wait in which steps share a commit, so that each has its own.
    fleet.paceMs = 40;
    fleet.outside.otherwise = async ({ what, key: runId }) => {
      if (!what.includes('-')) return;
      const [{ parentId }] = await fleet.sql('SELECT "parentId" FROM tercet.run WHERE id = $1', [runId]);
      const trial = await until(() => trials.get(parentId ?? runId));
      if (trial.who !== (parentId ? 'child' : 'parent') || fleet.outside.visitsFor(runId).length < trial.stopAt) return;
      trial.stoppedAt ??= what;
      await new Gate().pass();
    };

    async function runToPoint(trial: Trial) {
      const key = newKey();
      const run = await alice.send(ask('finance', use(trial.tool, key)));
      trials.set(run.id, trial);
      const following = alice.follow(run);
      const reached = (outcome: string) => following.events.find((event) => event.outcome === outcome);
      const approve = async () =>
        alice.approve({ ...run, approvals: (await following.waitFor('RUN_FINISHED')).approvals });
      await until(() => trial.stoppedAt ?? reached('INTERRUPT'), { timeoutMs: 120_000 });
      if (!trial.stoppedAt) await approve();
      await until(() => trial.stoppedAt ?? reached('SUCCESS'), { timeoutMs: 120_000 });
      return { trial, key, run, following, approve };
    }

    const stopped = [];
    for (let stopAt = 1; stopAt <= FAULT_POINTS; stopAt++) {
      const kinds = [
        { tool: 'send_mail', who: 'parent' },
        { tool: 'send_mail', who: 'child' },
        { tool: 'write_row', who: 'child' },
      ] as const;
      stopped.push(...(await Promise.all(kinds.map((kind) => runToPoint({ ...kind, stopAt })))));
    }

    await worker.kill();
    const running = await fleet.sql(`SELECT run."parentId" FROM tercet.tool_call call
      JOIN tercet.run ON run.id = call."runId" WHERE call.status = 'RUNNING' AND call.name = 'send_mail'`);
    const begun = new Set(running.map(({ parentId }) => parentId));
    fleet.paceMs = 0;
    await fleet.sql('UPDATE tercet.run SET "leaseUntil" = now() WHERE "leaseUntil" IS NOT NULL');
    await fleet.sql('UPDATE tercet.outbox SET "dueAt" = now()');
    await fleet.start('worker', { TERCET_LEASE_MS: '10000' });

    for (const { trial, key, run, following, approve } of stopped) {
      await approve();
      const events = await following.all();
      const { toolCalls, approvals } = await alice.run(run);
      const calls = toolCalls[0].card.data.changes.map(({ status }) => status).join();
      const mayBe = trial.who === 'child' && begun.has(run.id) ? /^OUTCOME_UNKNOWN [01]$/ : /^SUCCEEDED 1$/;
      expect({ trial, call: `${calls} ${await fleet.effects(trial.tool, key)}` }).toMatchObject({
        call: expect.stringMatching(mayBe),
      });
      expect([toolCalls.length, approvals.length]).toEqual([1, 1]);
      expect([...textsOf(events).values()]).toEqual([RELAYED]);
      expect(await fleet.sql('SELECT status FROM tercet.run WHERE "parentId" = $1', [run.id])).toEqual([
        { status: 'COMPLETED' },
      ]);
    }
    // Each run was stopped at each kind of point that it has, and the last trials found none left to stop at.
    const kindsOf = (who: string) =>
      new Set(stopped.filter(({ trial }) => trial.who === who).map(({ trial }) => trial.stoppedAt));
    expect(kindsOf('parent')).toEqual(new Set(['before-commit', 'after-commit', undefined]));
    expect(kindsOf('child')).toEqual(new Set(['before-commit', 'after-commit', 'after-tool', undefined]));
    expect(stopped.slice(-3).map(({ trial }) => trial.stoppedAt)).toEqual([undefined, undefined, undefined]);
    await until(async () => (await fleet.sql('SELECT FROM tercet.outbox')).length === 0);
  }, 300_000);
});
