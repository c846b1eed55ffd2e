import type { RunState, ToolCall } from '../../sessions/index.js';
import type { Tool, ToolSet } from '../../tools/index.js';
import { type Ending, notRun, outcomeUnknown } from '../transitions/call-endings.js';
import { wasSent } from '../transitions/calls.js';
import { foregoneEnding } from './foregone-ending.js';

export interface ReadyCall {
  call: ToolCall;
  tool: Tool;
  input: unknown;
}

/** Matches a stored call with its tool as deployed now, which need not be as it was when the model called it. */
export async function readyCall(state: RunState, call: ToolCall, tools: ToolSet): Promise<ReadyCall | Ending> {
  const ending = foregoneEnding(state, call, tools);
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
