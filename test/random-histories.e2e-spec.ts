import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { newKey, onEachQueue, type ToolName, use, useFleet } from './support/fleet/index.js';
import { type Server, until, type User } from './support/index.js';
import { checkInvariants } from './support/invariants.js';

const move = fc.record({
  waitMs: fc.nat(80),
  action: fc.constantFrom('send', 'send', 'send', 'approve', 'approve', 'approve', 'approve', 'reject', 'cancel'),
  tool: fc.constantFrom<ToolName>('write_row', 'send_mail', 'charge', 'look_up'),
  whenBusy: fc.constantFrom('QUEUE', 'QUEUE', 'REPLACE', 'REJECT'),
});
const history = fc.record({
  users: fc.array(fc.array(move, { minLength: 8, maxLength: 12 }), { minLength: 5, maxLength: 6 }),
  // Whether the worker drops the run, for each fault point that it reaches in turn.
  drops: fc.array(
    fc.nat(11).map((n) => n === 0),
    { minLength: 300, maxLength: 300 },
  ),
});
type Move = typeof move extends fc.Arbitrary<infer Value> ? Value : never;

/** What a request that lost a race may be told. */
const tolerate = (error) => expect(error.code).toBe('APPROVAL_CLOSED');

onEachQueue((queue) => {
  const fleet = useFleet(queue);
  let api: Server;
  let succeededWrites = 0;
  const startWorker = () => fleet.start('worker', { REPORT_FAULT_POINTS: '1' });

  beforeAll(async () => {
    [api] = await Promise.all([fleet.start('all', { REPORT_FAULT_POINTS: '1' }), startWorker()]);
  });

  async function decide(user: User, approve: boolean) {
    for (const { id, runId } of await user.pendingApprovals()) {
      await user.decide({ id: runId }, [{ approvalId: id, approve }]).catch(tolerate);
    }
  }

  async function play(user: User, moves: Move[]) {
    const { sessionId } = await user.send('Hello');
    const following = user.followSession(sessionId, 0);
    const sent: { id: string; tool: ToolName; key: string }[] = [];
    for (const { waitMs, action, tool, whenBusy } of moves) {
      await sleep(waitMs);
      const key = newKey();
      const accepted = ({ id }) => sent.push({ id, tool, key });
      const why = whenBusy === 'REJECT' ? 'has an unfinished run' : 'limits.sessionWaitingRuns';
      const refused = (error) =>
        expect([error.code, error.message]).toEqual(['SESSION_BUSY', expect.stringContaining(why)]);
      if (action === 'send') await user.send(use(tool, key), { sessionId, whenBusy }).then(accepted, refused);
      else if (action !== 'cancel') await decide(user, action === 'approve');
      else if (sent.length > 0) await user.cancel(sent.at(-1)!);
    }
    const { eventCursor } = await until(async () => {
      await decide(user, true);
      const session = await user.session(sessionId);
      return !session.activeRun && session;
    });
    await following.waitFor(({ seq }) => seq === eventCursor);
    expect(following.events.map(({ seq }) => seq)).toEqual(following.events.map((_, index) => index + 1));
    await following.close();
    for (const each of sent) await expectEffectsToAgree(user, each);
  }

  async function expectEffectsToAgree(user: User, { id, tool, key }) {
    const { input, finishedAt, toolCalls, approvals } = await user.run({ id });
    expect({ text: input.text, finishedAt }).toEqual({ text: use(tool, key), finishedAt: expect.any(String) });
    if (tool === 'look_up') return;

    const distinctKeys = new Set(fleet.outside.visitsFor(key).map(({ idempotencyKey }) => idempotencyKey)).size;
    const effects = tool === 'charge' ? distinctKeys : await fleet.effects(tool, key);
    const allowed = { SUCCEEDED: [1], OUTCOME_UNKNOWN: tool === 'write_row' ? [] : [0, 1] }[toolCalls[0]?.status];
    expect(allowed ?? [0]).toContain(effects);
    if (toolCalls[0]?.status === 'SUCCEEDED') succeededWrites += 1;
    if (effects > 0) expect(approvals).toMatchObject([{ status: 'APPROVED' }]);
  }

  it('keeps its invariants through random sends, decisions, cancels and crashes', async () => {
    let killed = false;
    const property = fc.asyncProperty(history, async ({ users, drops }) => {
      let reached = 0;
      fleet.outside.otherwise = ({ what, pid }) => {
        if (!what.includes('-')) return undefined;
        const { child } = fleet.servers[1]!.process;
        // A process takes seconds to replace, so only one of the crashes is a real one.
        if (reached > 40 && pid === child.pid) killed ||= child.kill('SIGKILL');
        return drops[reached++] ? 'drop-run' : undefined;
      };
      await Promise.all(users.map((moves) => play(api.user(), moves)));
      await checkInvariants(fleet);
    });

    await fc.assert(property, { seed: queue === 'Postgres' ? 1 : 2, numRuns: 3, endOnFailure: true });
    expect(killed).toBe(true);
    expect(succeededWrites).toBeGreaterThan(0);
  });
});
