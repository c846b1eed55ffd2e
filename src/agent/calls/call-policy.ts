import type { ReplyCall } from '../../llm/index.js';
import { newId, type StageName } from '../../platform/index.js';
import { type RunState, ToolCall } from '../../sessions/index.js';
import { clientToolInput, type Tool, type ToolSet } from '../../tools/index.js';
import type { Agent } from '../definitions/agent.js';
import { type AvailableTools, functionsOf } from '../stages/available-tools.js';
import { delegateCalled } from '../stages/delegates.js';
import { wasSent } from '../transitions/calls.js';
import { approvalOf } from '../waits/waits.js';
import {
  type CallResult,
  failed,
  invalid,
  isRepeat,
  notRun,
  outcomeUnknown,
  repeated,
  resultOfAnswer,
} from './call-results.js';
import { explainFailure } from './explain-failure.js';
import { firstOfRepeat, isSameCall, repeatedTask, withCanonicalArgs } from './repeats.js';
import { changesByChild, isWrite, writesAmong } from './writes.js';

// The one place that answers "may this call run?". It is asked when the model proposes a call, and again just before the
// call is previewed or run, since a deploy, a decision or another call may have come between.

export type Verdict =
  | { kind: 'run' | 'ask'; call: ToolCall; tool: Tool; input: unknown }
  | { kind: 'delegate'; agent: string; task: string }
  /** `result` gives the reason to the model and the user. */
  | { kind: 'refuse'; result: CallResult };

/** A call as it is to be stored. One that is refused already has its result, and never reaches the user. */
export type ValidatedCall = Pick<
  ToolCall,
  'id' | 'index' | 'name' | 'args' | 'effect' | 'idempotent' | 'needsApproval'
> & { result?: CallResult };

interface Proposal {
  agent: Agent;
  stage: StageName;
  available: AvailableTools;
  /** Runs the tool's own approval rule. */
  needsApproval(tool: Tool, input: unknown, callId: string): Promise<boolean>;
}

type Tools = Pick<ToolSet, 'find'>;

/** The calls of one reply. Of two like writes with no other between, only the first is run or asked about. */
export async function validateCalls(
  proposed: (ReplyCall & { index: number })[],
  proposal: Proposal,
): Promise<ValidatedCall[]> {
  const calls = await Promise.all(proposed.map((call) => validateCall(call, proposal)));
  return calls.map((call, index) => {
    const previous = calls.slice(0, index).findLast(isWrite);
    const isDouble = isWrite(call) && previous && isSameCall(previous, call);
    return isDouble && !proposal.agent.tools.find(call.name)?.repeatable
      ? { ...call, result: repeated(undefined) }
      : call;
  });
}

async function validateCall(
  { problem, ...proposed }: ReplyCall & { index: number },
  proposal: Proposal,
): Promise<ValidatedCall> {
  const { agent, stage, available } = proposal;
  const call = { ...proposed, id: newId(), effect: null, idempotent: false, needsApproval: false };
  const signIn = await agent.tools.signInCardFor(call.name);
  if (signIn) return { ...call, result: { status: 'FAILED', card: signIn } };

  // The stage's list is the permission. The request may have held only a part of it.
  const tool = agent.tools.forStage(stage).find(({ name }) => name === call.name);
  const clientTool = available.clientTools.find(({ name }) => name === call.name);
  const delegate = available.delegates.find(({ name }) => name === call.name);
  const { parameters } = delegate ?? clientTool ?? {};
  const parser = tool ?? (parameters && clientToolInput(parameters));
  if (!parser) {
    const names = functionsOf(available)
      .map(({ name }) => name)
      .join(', ');
    return { ...call, result: failed(`"${call.name}" is not on offer here. On offer: ${names || 'nothing'}.`) };
  }
  if (problem) return { ...call, result: invalid(problem) };
  const parsed = await parser.parse(call.args);
  if (!parsed.ok) return { ...call, result: invalid(parsed.problem) };
  if (!tool) return { ...call, args: parsed.args, effect: delegate ? 'agent' : 'client' };

  try {
    const needsApproval = await proposal.needsApproval(tool, parsed.input, call.id);
    return { ...call, args: parsed.args, effect: tool.effect, idempotent: tool.idempotent, needsApproval };
  } catch (error) {
    return { ...call, result: failed(explainFailure(tool, error)) };
  }
}

/** Judges a stored call by its run's rows, and by the agent as it is now. */
export async function mayRun(state: RunState, call: ToolCall, agent: Agent): Promise<Verdict> {
  const { tools } = agent;
  const comparable = await withCanonicalArgs(state, call, tools);
  const result = resultWithoutRunning(comparable, comparable.calls[call.position] ?? call, tools);
  if (result) return refuse(result);
  if (call.effect === 'agent') return mayDelegate(state, call, agent);
  const signIn = !wasSent(call) && (await tools.signInCardFor(call.name));
  if (signIn) return refuse({ status: 'FAILED', card: signIn });

  const unusable = (why: string) =>
    refuse(wasSent(call) ? outcomeUnknown(`The call was interrupted, and ${why}`) : notRun(`Not done: ${why}`));
  const tool = tools.forStage(state.run.stage).find(({ name }) => name === call.name);
  if (!tool) return unusable('the tool is no longer available.');
  if (tool.effect !== call.effect || (wasSent(call) && !tool.idempotent))
    return unusable('the tool has changed since.');
  const parsed = await tool.parse(call.args);
  if (!parsed.ok) return unusable(`its arguments no longer fit. ${parsed.problem}`);
  return { kind: call.needsApproval && !call.approvalId ? 'ask' : 'run', call, tool, input: parsed.input };
}

function mayDelegate(state: RunState, call: ToolCall, agent: Agent): Verdict {
  const { runDelegations, messageChars } = agent.limits;
  const delegate = delegateCalled(agent, call.name);
  const task = String(call.args.task);
  if (!delegate) return refuse(notRun('Not done: the agent is no longer available.'));
  if (task.length > messageChars) return refuse(invalid(`task may have ${messageChars} characters.`));
  if (state.calls.filter(({ effect, startedAt }) => effect === 'agent' && startedAt).length >= runDelegations) {
    return refuse(notRun(`Not done: a run may ask other agents ${runDelegations} times (limits.runDelegations).`));
  }
  return { kind: 'delegate', agent: delegate.name, task };
}

function refuse(result: CallResult): Verdict {
  return { kind: 'refuse', result };
}

/** What the rows alone settle: an answer, a decision, a crash, or an earlier call. */
export function resultWithoutRunning(state: RunState, call: ToolCall, tools: Tools): CallResult | undefined {
  if (call.clientAnswer) return resultOfAnswer(call.clientAnswer);
  if (wasSent(call)) {
    return call.idempotent ? undefined : outcomeUnknown('The worker stopped while this call was under way.');
  }

  const approval = approvalOf(state, call);
  if (approval?.status === 'EXPIRED') return notRun('The user did not decide in time, so it was not done.', 'EXPIRED');
  if (approval?.status === 'REJECTED') {
    return notRun(`The user rejected it${approval.reason ? `, saying: ${approval.reason}` : '.'}`, 'REJECTED');
  }

  const others = state.calls.filter(({ id }) => id !== call.id);
  const twins = writesAmong(state, others).filter((other) => isSameCall(other, call));
  if (twins.some(({ status }) => status === 'OUTCOME_UNKNOWN')) {
    return notRun('The same call was made earlier and its outcome is unknown, so it is not repeated.');
  }
  if (approval) return undefined;

  const again = call.effect === 'agent' && repeatedTask(state, call);
  if (again) return again;
  const first = tools.find(call.name)?.repeatable ? undefined : firstOfRepeat(state, call);
  if (first) return repeated(first);
  const undone = !call.needsApproval && isWrite(call) && undoneWriteBefore(state, call, tools);
  if (undone) return notRun(`Not done, as "${undone.name}" before it was not. Call it again if it is still wanted.`);

  if (twins.some(({ declined }) => declined)) {
    return notRun(
      'The user was asked about this very call and did not approve it. Do not propose it again.',
      'REJECTED',
    );
  }
  const mayAsk = call.needsApproval || call.effect === 'agent';
  if (mayAsk && state.approvals.some(({ status, reason }) => status === 'REJECTED' && !reason)) {
    return notRun(
      'The user has rejected a call without giving a reason, so nothing more is asked in this run.',
      'REJECTED',
    );
  }
  return undefined;
}

/** A reply's later writes may count on it, as a confirmation does on its order, and nobody has looked at those. */
function undoneWriteBefore(state: RunState, call: ToolCall, tools: Tools): ToolCall | undefined {
  return state.calls.find((earlier) => {
    if (earlier.messageId !== call.messageId || earlier.position >= call.position) return false;
    // A call with wrong arguments has no effect on record, and a name that is no tool's may have been meant for a write.
    const effect = earlier.effect ?? tools.find(earlier.name)?.effect ?? 'external';
    if (effect === 'agent' && !isRepeat(earlier)) return call.effect !== 'agent' && !succeededInFull(earlier);
    if (effect === 'read' || earlier.status === 'SUCCEEDED' || isRepeat(earlier)) return false;
    return earlier.needsApproval || earlier.startedAt === null;
  });
}

function succeededInFull(task: ToolCall): boolean {
  return [task, ...changesByChild(task)].every(({ status }) => status === 'SUCCEEDED');
}
