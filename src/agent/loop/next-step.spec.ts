import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { newId } from '../../platform/index.js';
import { hasEnded, isOpen, RunRecord } from '../../sessions/index.js';
import { jsonCard } from '../../tools/index.js';
import { resultWithoutRunning } from '../calls/call-policy.js';
import { succeeded } from '../calls/call-results.js';
import { isWrite } from '../calls/writes.js';
import { endCall, startCall } from '../transitions/calls.js';
import { applyPlanAndTodoCalls, discardText, openText, recordReply } from '../transitions/replies.js';
import { cancelRun, completeRun, failRun } from '../transitions/run-endings.js';
import { enterNextStage, startSegment } from '../transitions/segments.js';
import { decide } from '../waits/decide.js';
import {
  answerCall,
  approvalOf,
  pauseForApproval,
  pauseForClient,
  pendingApprovals,
  unansweredCalls,
} from '../waits/waits.js';
import { nextStep } from './next-step.js';

const KINDS = [
  { effect: 'read', needsApproval: false },
  { effect: 'client', needsApproval: false },
  { effect: 'external', needsApproval: false },
  { effect: 'external', needsApproval: true },
  { effect: 'database', needsApproval: true },
  { effect: 'external', needsApproval: true, rule: { approvers: { roles: ['manager'], users: [] } } },
];
const USER = { userId: 'alice', tenantId: '', roles: [] };

/** Plays a run with no I/O. `choose` stands in for the model, the user, and whatever crashes. */
function play(rules, choose) {
  const record = new RunRecord(
    {
      id: newId(),
      ...USER,
      status: 'QUEUED',
      stage: 'intent',
      epoch: 0,
      revision: 0,
      expiredLeases: 0,
      budgetFrom: 0,
      untrusted: [],
    },
    { messages: [{ role: 'USER', stage: null }], calls: [], approvals: [], todos: [], modelCalls: [] },
  );
  const sent = [];
  const crashes = () => choose(6) === 0 && (record.update({ expiredLeases: record.run.expiredLeases + 1 }), true);

  const reply = ({ stage, last }) => {
    const showsText = stage !== 'execution' || !rules.stages.organization.enabled;
    if (showsText) openText(record, 'text');
    if (crashes()) return;
    const calls = Array.from({ length: last || stage !== 'execution' ? 0 : choose(4) }, (_, index) => ({
      id: newId(),
      index,
      name: 'tool',
      args: { n: choose(3) },
      idempotent: false,
      ...KINDS[choose(KINDS.length)],
    }));
    const control = {
      intent: ['plan', { todos: ['one'] }],
      execution: ['update_todos', { updates: [{ id: '1', status: 'completed' }] }],
    }[stage];
    const controls = control && !last && choose(4) > 0 ? [{ name: control[0], args: control[1], result: null }] : [];
    recordReply(record, { text: 'text', calls, controls, model: 'm', inputTokens: 1, outputTokens: 1 }, showsText);
  };

  const runCall = (call) => {
    const foregone = resultWithoutRunning(record, call, rules.tools);
    if (foregone) return endCall(record, call, foregone);
    startCall(record, call);
    if (call.effect === 'external') sent.push(call);
    if (crashes()) return;
    if (call.effect !== 'external') sent.push(call);
    endCall(record, call, succeeded(jsonCard('done')));
  };

  const ask = (calls) => {
    const questions = calls.flatMap((call) => {
      expect(call.rule ? record.calls.slice(0, call.position).filter(isOpen).filter(isWrite) : []).toEqual([]);
      const handedToTask = call.rule && succeeded(jsonCard('asked'));
      const foregone = resultWithoutRunning(record, call, rules.tools) ?? handedToTask;
      if (foregone) endCall(record, call, foregone);
      return foregone
        ? []
        : [{ toolCallId: call.id, preview: jsonCard(call.args), expiresAt: new Date(Date.now() + 60_000) }];
    });
    if (questions.length > 0) pauseForApproval(record, questions);
  };

  const answer = () => {
    const [approval] = pendingApprovals(record);
    if (approval)
      decide(record, { approvalId: approval.id, approve: choose(3) > 0, reason: choose(2) ? 'no' : null }, USER);
    else answerCall(record, unansweredCalls(record)[0].id, { result: 1 });
  };

  for (let steps = 0; !hasEnded(record.run); steps++) {
    if (steps > 1000) throw new Error('The run does not end.');
    const step = nextStep(record, rules);
    if (choose(80) === 0) cancelRun(record, 'te', null);
    else
      ({
        'start-segment': () => startSegment(record),
        'discard-text': () => discardText(record),
        'call-model': () => reply(step),
        'run-calls': () => step.calls.forEach(runCall),
        'ask-user': () => ask(step.calls),
        'wait-for-client': () => pauseForClient(record, 60_000),
        'apply-plan-and-todo-calls': () => applyPlanAndTodoCalls(record, step.message),
        'leave-stage': () => enterNextStage(record),
        complete: () => completeRun(record),
        fail: () => failRun(record, step.error),
        stop: answer,
      })[step.kind]();
  }
  return { record, sent, events: record.takeChange().events };
}

const STEP =
  '(?:STEP_STARTED (?:(?:TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END|TOOL_CALL_\\w+|ACTIVITY_SNAPSHOT) )*STEP_FINISHED )';
const SEGMENTS = new RegExp(
  `^(?:(?:CUSTOM )*RUN_STARTED (?:${STEP}+|(?:TOOL_CALL_RESULT |ACTIVITY_SNAPSHOT )*)RUN_(?:FINISHED|ERROR) )+$`,
);

it('ends every run well formed, and runs no call twice or unapproved, whatever the model, the user and crashes do', () => {
  const endings = new Set();
  const property = fc.property(
    fc.boolean(),
    fc.boolean(),
    fc.integer({ min: 1, max: 8 }),
    fc.gen(),
    (intent, organization, runModelCalls, gen) => {
      const rules = {
        stages: { intent: { enabled: intent }, execution: { enabled: true }, organization: { enabled: organization } },
        tools: { find: () => undefined },
        limits: { runModelCalls, runTokens: 12 },
      };
      const { record, sent, events } = play(rules, (count) => gen(() => fc.noBias(fc.nat(count - 1))));
      endings.add(record.run.status);

      expect(events.map(({ type }) => `${type} `).join('')).toMatch(SEGMENTS);
      expect(new Set(sent.map(({ id }) => id)).size).toBe(sent.length);
      expect(sent.filter((call) => call.needsApproval && approvalOf(record, call)?.status !== 'APPROVED')).toEqual([]);
      expect([record.calls.filter(isOpen), pendingApprovals(record)]).toEqual([[], []]);
      const results = events.filter(({ type }) => type === 'TOOL_CALL_RESULT').map(({ toolCallId }) => toolCallId);
      expect([results.length, new Set(results)]).toEqual([
        record.calls.length,
        new Set(record.calls.map(({ id }) => id)),
      ]);
      expect(record.modelCalls.length).toBeLessThanOrEqual(runModelCalls);
      expect(record.run.status === 'COMPLETED' && !record.run.answerId).toBe(false);
    },
  );

  // Shrinking the choices of a whole run does not end in useful time.
  fc.assert(property, { seed: 3, numRuns: 500, endOnFailure: true });
  expect(endings).toEqual(new Set(['CANCELLED', 'COMPLETED', 'FAILED']));
});
