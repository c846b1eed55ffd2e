import { describe, expect, it } from '@jest/globals';
import { decide, followUpsIn, waitForFollowUp } from './support/company.js';
import { managedKey, newKey, use, useFleet } from './support/fleet/index.js';
import { Gate, until } from './support/index.js';
import { createSchedule } from './support/schedules.js';

/** More than any of the runs has. */
const FAULT_POINTS = 22;

/** Which run is held: the one that makes the task, the task, its follow-up, or a schedule's. */
const KINDS = [
  { tool: 'export_rows', who: 'parent' },
  { tool: 'export_rows', who: 'task' },
  { tool: 'export_rows', who: 'follow-up' },
  { tool: 'send_mail', who: 'parent', managed: true },
  { tool: 'send_mail', who: 'task', managed: true },
  { tool: 'start_job', who: 'task' },
  { tool: 'write_row', who: 'schedule' },
];

describe('with the queue in Postgres', () => {
  const env = { TASKS: '1', WITHOUT_APPROVAL: 'write_row', TERCET_POOL_SIZE: '40', TERCET_CONCURRENCY: '300' };
  const fleet = useFleet('Postgres', env);

  it('has one effect and one follow-up, whichever commit of a task or a schedule a worker is killed at', async () => {
    const api = await fleet.start('api');
    const reachable = { TERCET_PUBLIC_URL: api.url };
    // Its leases are long, so that nothing but the kill takes a run from it.
    const worker = await fleet.start('worker', { ...reachable, REPORT_FAULT_POINTS: '1', TERCET_LEASE_MS: '240000' });
    const manager = api.user({ claims: { roles: ['manager'] } });
    const trials = new Map();

    // Slower than the wait in which steps share a commit, so that each has its own.
    fleet.paceMs = 40;
    fleet.outside.otherwise = async ({ what, key: runId }) => {
      if (!what.includes('-')) return;
      const [run] = await fleet.sql('SELECT "userId", trigger, "parentId" FROM tercet.run WHERE id = $1', [runId]);
      const who = { MESSAGE: 'parent', SCHEDULE: 'schedule', TASK: run.parentId ? 'task' : 'follow-up' }[run.trigger];
      const trial = trials.get(run.userId);
      if (trial.who !== who || fleet.outside.visitsFor(runId).length < trial.stopAt) return;
      trial.stoppedAt ??= what;
      await new Gate().pass();
    };

    /** Does what the manager or the outside world has to, if it is their turn. True once the user has been told. */
    async function advance({ user, tool, key, who }) {
      const runs = await fleet.sql('SELECT id, trigger, status, "parentId" FROM tercet.run WHERE "userId" = $1', [
        user.id,
      ]);
      const task = runs.find(({ parentId }) => parentId);
      if (task?.status === 'AWAITING_APPROVAL') await decide(manager, (await user.run(task)).approvals[0]);
      if (tool === 'start_job' && task?.status === 'AWAITING_CALLBACK') {
        const [{ token }] = await fleet.sql('SELECT token FROM tercet.callback WHERE "runId" = $1', [task.id]);
        await user.post(`/v1/agent/callbacks/${token}`).send({ result: key }).expect(204);
      }
      const last = who === 'schedule' ? 'SCHEDULE' : 'TASK';
      return runs.some(({ trigger, status, parentId }) => trigger === last && !parentId && status === 'COMPLETED');
    }

    async function runToPoint(kind, stopAt) {
      const trial = { ...kind, stopAt, user: api.user(), key: kind.managed ? managedKey() : newKey() };
      trials.set(trial.user.id, trial);
      const text = use(trial.tool, trial.key);
      const at = new Date().toISOString();
      trial.run = await (kind.who === 'schedule' ? createSchedule(trial.user, { text, at }) : trial.user.send(text));
      await until(async () => trial.stoppedAt ?? advance(trial), { timeoutMs: 120_000 });
    }

    for (let stopAt = 1; stopAt <= FAULT_POINTS; stopAt++)
      await Promise.all(KINDS.map((kind) => runToPoint(kind, stopAt)));

    await worker.kill();
    fleet.paceMs = 0;
    await fleet.sql('UPDATE tercet.run SET "leaseUntil" = now() WHERE "leaseUntil" IS NOT NULL');
    await fleet.sql('UPDATE tercet.outbox SET "dueAt" = now()');
    await fleet.start('worker', { ...reachable, TERCET_LEASE_MS: '10000' });
    for (const trial of trials.values()) await until(() => advance(trial));
    await until(async () => (await fleet.sql('SELECT FROM tercet.outbox')).length === 0);

    for (const { user, run, tool, key, who, stopAt, stoppedAt } of trials.values()) {
      const roots = 'SELECT id FROM tercet.run WHERE "sessionId" = $1 ORDER BY turn';
      const runs = await fleet.sql(roots, [run.sessionId]);
      const { toolCalls } = await user.run(runs[0]);
      const rows = (await fleet.sql('SELECT FROM effect WHERE key = $1', [key])).length;
      const effects = tool === 'send_mail' ? await fleet.effects(tool, key) : rows;
      // At its first point nothing is committed, so the call has not started.
      const mayBeCutOff = tool === 'send_mail' && who === 'task' && stoppedAt && stopAt > 1;
      const mayBe = mayBeCutOff ? /^(?:SUCCEEDED 1|OUTCOME_UNKNOWN [01])$/ : /^SUCCEEDED 1$/;
      expect({
        tool,
        who,
        stopAt,
        runs: runs.length,
        call: `${toolCalls.map(({ status }) => status).join()} ${effects}`,
      }).toMatchObject({
        runs: who === 'schedule' ? 1 : 2,
        call: expect.stringMatching(mayBe),
      });
      if (who === 'schedule') continue;
      expect([(await waitForFollowUp(user, run)).status, (await followUpsIn(user, run)).length]).toEqual([
        'COMPLETED',
        1,
      ]);
    }
    // Each kind was stopped before and after commits, and its last trial found no point left to stop at.
    for (const { tool, who } of KINDS) {
      const points = [...trials.values()]
        .filter((trial) => trial.tool === tool && trial.who === who)
        .map(({ stoppedAt }) => stoppedAt);
      expect([points.slice(0, -1), points.at(-1)]).toEqual([
        expect.arrayContaining(['before-commit', 'after-commit']),
        undefined,
      ]);
    }
  }, 400_000);
});
