import type { RunState, ToolCall } from '../../sessions/index.js';
import type { Tool, ToolSet } from '../../tools/index.js';
import { type Ending, notRun, outcomeUnknown } from '../transitions/call-endings.js';
import { wasSent } from '../transitions/calls.js';
import { foregoneEnding } from './foregone-ending.js';
import { isWrite } from './repeats.js';

export interface ReadyCall {
  call: ToolCall;
  tool: Tool;
  input: unknown;
}

/** Matches a stored call with its tool as deployed now, which need not be as it was when the model called it. */
export async function readyCall(state: RunState, call: ToolCall, tools: ToolSet): Promise<ReadyCall | Ending> {
  const comparable = await withCanonicalArgs(state, call, tools);
  const ending = foregoneEnding(comparable, comparable.calls[call.position] ?? call, tools);
  if (ending) return ending;
  const signIn = !wasSent(call) && (await tools.signInCardFor(call.name));
  if (signIn) return { status: 'FAILED', card: signIn };

  const unusable = (why: string) =>
    wasSent(call) ? outcomeUnknown(`The call was interrupted, and ${why}`) : notRun(`Not done: ${why}`);
  const tool = tools.forStage(state.run.stage).find(({ name }) => name === call.name);
  if (!tool) return unusable('the tool is no longer available.');
  if (tool.effect !== call.effect || (wasSent(call) && !tool.idempotent))
    return unusable('the tool has changed since.');
  const parsed = await tool.parse(call.args);
  return parsed.ok ? { call, tool, input: parsed.input } : unusable(`its arguments no longer fit. ${parsed.problem}`);
}

/** What 1.0.0 stored, or an earlier schema made canonical, must still be known for the same call. */
async function withCanonicalArgs(state: RunState, call: ToolCall, tools: ToolSet): Promise<RunState> {
  const tool = tools.find(call.name);
  const namesakes = state.calls.filter(({ name }) => name === call.name);
  if (!tool || !isWrite(call) || namesakes.length < 2) return state;

  const canonical = async (other: ToolCall) => {
    const parsed = other.name === call.name && isWrite(other) ? await tool.parse(other.args) : undefined;
    return parsed?.ok ? { ...other, args: parsed.args } : other;
  };
  const { run, messages, approvals, todos, modelCalls } = state;
  return { run, messages, approvals, todos, modelCalls, calls: await Promise.all(state.calls.map(canonical)) };
}
