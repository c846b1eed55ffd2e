import type { ChatFunction, ReplyCall } from '../../llm/index.js';
import { newId } from '../../platform/index.js';
import type { ClientTool, ControlCall, RunState, Turn } from '../../sessions/index.js';
import type { Tool } from '../../tools/index.js';
import type { History } from '../context/load-history.js';
import type { Agent, Stage } from '../definitions/agent.js';
import { isStored, READ_TOOL_RESULT } from '../results/stored-result-card.js';
import { PLAN, UPDATE_TODOS } from './controls.js';
import { delegateCalled, delegateFunction } from './delegates.js';
import { areTooMany, functionOf, likeliestTools, searchFunction, searchResult } from './many-tools.js';
import { writesOutput } from './output.js';

/** The functions of one request. */
export interface AvailableTools {
  tools: Tool[];
  clientTools: ClientTool[];
  delegates: ChatFunction[];
  control: ChatFunction | undefined;
  /** Set if the stage has too many tools, so that `tools` are only the likeliest. */
  search: ChatFunction | undefined;
}

export const NO_TOOLS: AvailableTools = {
  tools: [],
  clientTools: [],
  delegates: [],
  control: undefined,
  search: undefined,
};

/** A function is offered once there is a use for it: a small model calls whatever it sees. */
export function availableTools(agent: Agent, stage: Stage, state: RunState, history: History): AvailableTools {
  if (writesOutput(state, stage.name)) return NO_TOOLS;
  const all = agent.tools.forStage(stage.name);
  const clientTools = stage.name === 'execution' ? clientToolsOf(agent, state) : [];
  const delegates = stage.name === 'execution' ? agent.delegates.map(delegateFunction) : [];
  const control = stage.control === UPDATE_TODOS && state.todos.length === 0 ? undefined : stage.control;

  const tooMany = areTooMany(all, clientTools.length + delegates.length, stage.contextTokens);
  const search = tooMany ? searchFunction([...all, ...clientTools]) : undefined;
  const chosen = search ? likeliestTools(all, { search, state, history, contextTokens: stage.contextTokens }) : all;

  const isReader = ({ name }: Tool) => name === READ_TOOL_RESULT;
  const reader = hasStoredResult(state, history) ? all.filter(isReader) : [];
  return { tools: [...chosen.filter((tool) => !isReader(tool)), ...reader], clientTools, delegates, control, search };
}

/** An MCP server may have brought a tool of the same name since the message was accepted. */
export function clientToolsOf(agent: Agent, { run }: RunState): ClientTool[] {
  const tools = agent.tools.forStage('execution');
  return (run.clientTools ?? []).filter(
    ({ name }) => !tools.some((tool) => tool.name === name) && !delegateCalled(agent, name),
  );
}

/** What comes and goes is last, so that it changes the least of a prefix that a provider has cached. */
export function functionsOf({ tools, clientTools, delegates, control, search }: AvailableTools): ChatFunction[] {
  return [
    ...tools.map(functionOf),
    ...delegates,
    ...clientTools,
    ...[search, control].flatMap((offered) => offered ?? []),
  ];
}

function hasStoredResult(state: RunState, { turns, summary }: History): boolean {
  const inTurn = ({ calls }: Turn) => calls.some(isStored);
  // A summary is told to keep ids, and a result's is a UUID.
  return inTurn(state) || turns.some(inTurn) || /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.test(summary?.text ?? '');
}

/** Takes a reply's calls of control functions apart from those of tools. `index` keeps their order. */
export function splitControls(all: ReplyCall[], agent: Agent, stage: Stage, { search }: AvailableTools) {
  const tools = agent.tools.forStage(stage.name);
  const isControl = ({ name }: ReplyCall) => name === stage.control?.name || name === search?.name;
  // Intent is told of execution's tools. To call one is to ask for execution, as a plan with no todos does.
  const standsForPlan = (call: ReplyCall) =>
    stage.control === PLAN && !isControl(call) && !tools.some(({ name }) => name === call.name);
  const placed = all.map((call, index) => ({ ...(standsForPlan(call) ? { name: PLAN.name, args: {} } : call), index }));

  const controls = placed.filter(isControl).map(({ index, name, args }): ControlCall => {
    const result = name === search?.name ? searchResult(tools, args) : null;
    return { id: newId(), index, name, args, result };
  });
  return { controls, calls: placed.filter((call) => !isControl(call)), rewritten: all.some(standsForPlan) };
}
