import { type Approvers, type Caller, type Owner, whyMayNotDecide } from '../../auth/index.js';
import type { ReplyCall } from '../../llm/index.js';
import { newId, type StageName } from '../../platform/index.js';
import { type Change, isTask, Run, type RunState, type StoredRule, ToolCall } from '../../sessions/index.js';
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
import {
  doneBeforeThisRun,
  firstOfRepeat,
  isSameCall,
  mayRepeatEarlier,
  repeatedTask,
  withCanonicalArgs,
} from './repeats.js';
import { changesByChild, goesToTask, isWrite, writesAmong } from './writes.js';

// The one place that answers "may this call run?". It is asked when the model proposes a call, and again just before the
// call is previewed or run, since a deploy, a decision or another call may have come between.

export type Verdict =
  /** `debit`: it may run if a standing approval pays for it as it starts. Otherwise the user is asked. */
  | { kind: 'run' | 'debit' | 'ask'; call: ToolCall; tool: Tool; input: unknown }
  | { kind: 'delegate'; agent: string; task: string }
  /** `result` gives the reason to the model and the user. */
  | { kind: 'refuse'; result: CallResult };

/** A call as it is to be stored. One that is refused already has its result, and never reaches the user. */
export type ValidatedCall = Pick<
  ToolCall,
  'id' | 'index' | 'name' | 'args' | 'effect' | 'idempotent' | 'runsAs' | 'untrusted' | 'rule' | 'needsApproval'
> & { result?: CallResult };

interface Proposal {
  agent: Agent;
  stage: StageName;
  available: AvailableTools;
  run: Run;
  /** Runs the tool's own approval rule. */
  ruleFor(tool: Tool, input: unknown, callId: string): Promise<StoredRule | undefined>;
  /** Whether the user has a standing approval with room for it. */
  isCovered(call: Pick<ToolCall, 'name' | 'rule'>): Promise<boolean>;
}

type Tools = Pick<ToolSet, 'find'>;

const UNCHECKED = { effect: null, idempotent: false, runsAs: null, untrusted: false, rule: null, needsApproval: false };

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
  const call = { ...proposed, id: newId(), ...UNCHECKED };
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
  const { replacing, changes, pressed } = proposal.run.lineage ?? {};
  const isTwin = (change: Change) => isSameCall({ ...change, name: change.tool }, { ...call, args: parsed.args });
  if (!tool) {
    // A client's call is not judged again: it goes to the app as it is.
    const first = replacing && !delegate && changes?.findLast(isTwin);
    return {
      ...call,
      args: parsed.args,
      effect: delegate ? 'agent' : 'client',
      ...(first && { result: repeated(first) }),
    };
  }

  const { effect, idempotent, runsAs, untrusted } = tool;
  let rule: StoredRule | undefined;
  try {
    rule = await proposal.ruleFor(tool, parsed.input, call.id);
  } catch (error) {
    return { ...call, untrusted, result: failed(explainFailure(tool, error)) };
  }
  const valid = { ...call, args: parsed.args, effect, idempotent, runsAs, untrusted, rule: rule ?? null };
  if (asksAfterUntrusted(proposal.run, valid, agent) || pressed?.some(isTwin)) return { ...valid, needsApproval: true };
  return { ...valid, needsApproval: rule !== undefined && !(rule.standing && (await proposal.isCovered(valid))) };
}

function namesNobody({ roles, users }: Approvers, requester: Owner): boolean {
  return roles.length === 0 && users.every((userId) => userId === requester.userId);
}

/** It goes by what the session has read, and never by what the model makes of it. */
function asksAfterUntrusted(run: Run, { effect, rule }: Pick<ToolCall, 'effect' | 'rule'>, agent: Agent): boolean {
  return run.untrusted.length > 0 && (rule !== null || (agent.askAfterUntrusted && effect !== 'read'));
}

/** Nothing if the rule, as it is for these arguments and now, is content with this decider. */
export function whyMustAskOthers(rule: StoredRule | undefined, decider: Caller, requester: Owner): string | undefined {
  return rule?.approvers && whyMayNotDecide(decider, requester, rule.approvers);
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
  if (tool.effect !== call.effect || tool.runsAs !== call.runsAs || (wasSent(call) && !tool.idempotent))
    return unusable('the tool has changed since.');
  const parsed = await tool.parse(call.args);
  if (!parsed.ok) return unusable(`its arguments no longer fit. ${parsed.problem}`);
  return { kind: consentFor(state, call, agent), call, tool, input: parsed.input };
}

/** A call that a crash interrupted has had its consent, and one that a task holds had it in the parent. */
function consentFor({ run }: RunState, call: ToolCall, agent: Agent): 'run' | 'debit' | 'ask' {
  if (call.needsApproval) return call.approvalId ? 'run' : 'ask';
  if (call.status === 'RUNNING' || isTask(run)) return 'run';
  if (asksAfterUntrusted(run, call, agent)) return 'ask';
  return call.rule ? 'debit' : 'run';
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
  if (call.clientAnswer) return resultOfAnswer(call.clientAnswer, call);
  if (wasSent(call)) {
    return call.idempotent ? undefined : outcomeUnknown('The worker stopped while this call was under way.');
  }

  const approval = approvalOf(state, call);
  const who = approval?.rule?.approvers ? 'The approver' : 'The user';
  if (approval?.status === 'EXPIRED') return notRun(`${who} did not decide in time, so it was not done.`, 'EXPIRED');
  if (approval?.status === 'REJECTED') {
    return notRun(`${who} rejected it${approval.reason ? `, saying: ${approval.reason}` : '.'}`, 'REJECTED');
  }

  const others = state.calls.filter(({ id }) => id !== call.id);
  const twins = writesAmong(state, others).filter((other) => isSameCall(other, call));
  if (twins.some(({ status }) => status === 'OUTCOME_UNKNOWN')) {
    return notRun('The same call was made earlier and its outcome is unknown, so it is not repeated.');
  }
  if (twins.some((twin) => twin.wasUnknown)) {
    return notRun('The same call was sent earlier, so it is not sent again unless the user asks for it anew.');
  }
  const { approvers } = call.rule ?? {};
  if (!approval && approvers && namesNobody(approvers, state.run)) {
    return notRun('Not done: it needs the approval of someone other than the user, and its rule names nobody.');
  }
  if (approval || isTask(state.run)) return undefined;

  const again = call.effect === 'agent' && repeatedTask(state, call);
  if (again) return again;
  const tool = tools.find(call.name);
  const first =
    (!tool?.repeatable && firstOfRepeat(state, call)) ||
    (!mayRepeatEarlier(state.run, tool) && doneBeforeThisRun(state, call));
  if (first) return repeated(first);
  const undone = isWrite(call) && undoneWriteBefore(state, call, tools);
  if (undone) return notRun(`Not done, as "${undone.name}" before it was not. Call it again if it is still wanted.`);

  if (twins.some(({ declined }) => declined)) {
    const asked = call.rule?.approvers ? 'The approver' : 'The user';
    return notRun(
      `${asked} was asked about this very call and did not approve it. Do not propose it again.`,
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

/**
 * A reply's later writes may count on it, as a confirmation does on its order. One that the user is asked about is theirs to
 * judge, unless the earlier has only been deferred. Calls of one tool that each go to a task are taken to be a list.
 */
function undoneWriteBefore(state: RunState, call: ToolCall, tools: Tools): ToolCall | undefined {
  return state.calls.find((earlier) => {
    if (earlier.messageId !== call.messageId || earlier.position >= call.position) return false;
    if (earlier.name === call.name && goesToTask(call)) return false;
    if (call.needsApproval && !call.rule?.approvers && earlier.status !== 'DEFERRED') return false;
    // A call with wrong arguments has no effect on record, and a name that is no tool's may have been meant for a write.
    const effect = earlier.effect ?? tools.find(earlier.name)?.effect ?? 'external';
    if (effect === 'agent' && !isRepeat(earlier)) return call.effect !== 'agent' && !succeededInFull(earlier);
    if (effect === 'read' || earlier.status === 'SUCCEEDED' || isRepeat(earlier)) return false;
    return earlier.needsApproval || Boolean(earlier.rule ?? earlier.taskId) || earlier.startedAt === null;
  });
}

function succeededInFull(task: ToolCall): boolean {
  return [task, ...changesByChild(task)].every(({ status }) => status === 'SUCCEEDED');
}
