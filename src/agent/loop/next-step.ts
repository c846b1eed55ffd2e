import type { Limits, StageName } from '../../platform/index.js';
import { isOpen, isTask, type Message, type RunFailure, type RunState, type ToolCall } from '../../sessions/index.js';
import type { ToolSet } from '../../tools/index.js';
import { isLooping } from '../calls/repeats.js';
import { goesToTask, isWrite } from '../calls/writes.js';
import { isStoring, type StoringCall } from '../results/stored-result-card.js';
import { PLAN } from '../stages/controls.js';
import { problemWith, writesOutput } from '../stages/output.js';
import { allCallsSucceeded } from '../transitions/replies.js';
import { isOpenTodo } from '../transitions/todos.js';
import { delegatedCalls, unansweredCalls } from '../waits/waits.js';

/** A run that was not inside a tool is more likely to have stood beside the one that stopped its workers. */
const MAX_EXPIRED_LEASES = { inTool: 5, elsewhere: 10 };
const MAX_PARALLEL_READS = 8;

export type Step =
  | { kind: 'start-segment' }
  | { kind: 'discard-text' }
  /** `last`: the run is at its limit of calls, or is getting nowhere. The model is offered nothing, and must answer. */
  | { kind: 'call-model'; stage: StageName; last: boolean }
  | { kind: 'run-calls'; calls: ToolCall[] }
  | { kind: 'store-result'; call: StoringCall }
  | { kind: 'ask-user'; calls: ToolCall[] }
  | { kind: 'wait-for-client' }
  | { kind: 'wait-for-children' }
  | { kind: 'apply-plan-and-todo-calls'; message: Message }
  | { kind: 'leave-stage' }
  | { kind: 'complete' }
  | { kind: 'fail'; error: RunFailure }
  | { kind: 'stop' };

export interface Rules {
  stages: Record<StageName, { enabled: boolean }>;
  tools: Pick<ToolSet, 'find'>;
  limits: Pick<Limits, 'runModelCalls' | 'runTokens' | 'outputTries'>;
}

/** What a run does next, from its rows alone. A first start, a resume, a retry and a recovery all come through here. */
export function nextStep(state: RunState, rules: Rules): Step {
  const { run } = state;
  if (run.status === 'QUEUED') return { kind: 'start-segment' };
  if (run.status !== 'RUNNING' || run.pauseEndsAt) return { kind: 'stop' };
  if (run.openMessageId) return { kind: 'discard-text' };
  const isInTool = state.calls.some(({ status, effect }) => status === 'RUNNING' && effect !== 'agent');
  if (run.expiredLeases >= MAX_EXPIRED_LEASES[isInTool ? 'inTool' : 'elsewhere']) {
    const message = `${run.expiredLeases} workers in a row stopped at the same step of this run. See the server's log.`;
    return { kind: 'fail', error: { code: 'INTERNAL', message } };
  }
  const storing = state.calls.find(isStoring);
  if (storing) return { kind: 'store-result', call: storing };
  return stepForCalls(state) ?? stepForStage(state, rules);
}

/**
 * First the calls that need nobody, then the children's and the client's, then one question for the rest. Writes keep the
 * model's order, except that children do not wait for each other.
 */
function stepForCalls(state: RunState): Step | undefined {
  const open = state.calls.filter(isOpen);
  if (open.length === 0) {
    const message = state.messages.at(-1);
    return message?.controls?.some(({ result }) => result === null)
      ? { kind: 'apply-plan-and-todo-calls', message }
      : undefined;
  }
  const unanswered = unansweredCalls(state);
  const delegated = delegatedCalls(state);
  const waits = (call: ToolCall) => call.needsApproval || unanswered.includes(call) || delegated.includes(call);
  const overtakes = (call: ToolCall, index: number) => {
    const before = open.slice(0, index).filter(({ effect }) => effect !== 'read');
    return isWrite(call) && before.some(waits) && ![call, ...before].every(({ effect }) => effect === 'agent');
  };
  const free = open.filter((call, index) => !waits(call) && !overtakes(call, index));
  if (free.length > 0) return { kind: 'run-calls', calls: firstBatch(free) };
  if (delegated.length > 0) return { kind: 'wait-for-children' };
  if (unanswered.length > 0) return { kind: 'wait-for-client' };
  const unasked = open.filter((call) => call.needsApproval && !call.approvalId && isItsTurnToAsk(call, open));
  return unasked.length > 0 ? { kind: 'ask-user', calls: unasked } : { kind: 'run-calls', calls: open.slice(0, 1) };
}

/**
 * What follows a write that goes to a task is not asked about before that has gone. And others are asked only once the
 * writes before have ended, since a task is not withdrawn with its run.
 */
function isItsTurnToAsk(call: ToolCall, open: ToolCall[]): boolean {
  const before = open.slice(0, open.indexOf(call)).filter(isWrite);
  if (call.rule?.approvers) return before.length === 0;
  return !before.some((earlier) => goesToTask(earlier) && (earlier.name !== call.name || earlier.rule?.approvers));
}

/** Neighbouring reads run together, unless one needs a standing approval or a task. Anything else runs alone. */
function firstBatch(calls: ToolCall[]): ToolCall[] {
  const reads = calls.findIndex((call) => call.effect !== 'read' || call.rule || call.runsAs);
  return calls.slice(0, reads === -1 ? MAX_PARALLEL_READS : Math.min(Math.max(reads, 1), MAX_PARALLEL_READS));
}

function stepForStage(state: RunState, rules: Rules): Step {
  const { stage, answerId, budgetFrom } = state.run;
  if (answerId || isTask(state.run)) return { kind: stage === 'organization' ? 'complete' : 'leave-stage' };

  const spent = state.modelCalls.slice(budgetFrom);
  const last = spent.length + 1 >= rules.limits.runModelCalls || isLooping(state, rules.tools);
  const answering = rules.stages.organization.enabled ? 'organization' : 'execution';
  // A deploy may turn organization off under a run that has reached it, which still needs its answer.
  const mustAnswer = stage === answering || stage === 'organization';
  if (!mustAnswer && (last || !rules.stages[stage].enabled || isStageFinished(state))) return { kind: 'leave-stage' };

  const isOutput = writesOutput(state, stage);
  const { outputTries } = rules.limits;
  if (isOutput && spent.filter((call) => call.stage === stage).length >= outputTries) {
    const message = `No answer fitted outputSchema in ${outputTries} tries (limits.outputTries). In the last: ${problemWith(state.messages.at(-1))}`;
    return { kind: 'fail', error: { code: 'OUTPUT_INVALID', message } };
  }

  const tokens = tokensSpent(state);
  if (tokens >= rules.limits.runTokens) {
    const message = `The run has used ${tokens} tokens, and may use ${rules.limits.runTokens} (limits.runTokens).`;
    return { kind: 'fail', error: { code: 'LIMIT_REACHED', message } };
  }
  return { kind: 'call-model', stage, last: last && !isOutput };
}

/** Since the last retry, by the run and its children. */
export function tokensSpent({ run, modelCalls }: RunState): number {
  const spent = [...modelCalls, ...(run.childUsage ?? [])].filter(({ position }) => position >= run.budgetFrom);
  return spent.reduce((sum, call) => sum + (call.inputTokens ?? 0) + (call.outputTokens ?? 0), 0);
}

/** Whether the stage's newest reply leaves the rest to the next stage. */
function isStageFinished(state: RunState): boolean {
  const reply = state.messages.at(-1);
  if (reply?.stage !== state.run.stage) return false;
  if (!reply.controls) return !state.calls.some((call) => call.messageId === reply.id);
  if (reply.controls.some(({ name }) => name === PLAN.name)) return true;
  return state.todos.length > 0 && !state.todos.some(isOpenTodo) && allCallsSucceeded(state, reply);
}
