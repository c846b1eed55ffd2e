import type { ChatFunction } from '../../llm/index.js';
import type { ClientTool, RunState, Turn } from '../../sessions/index.js';
import type { Tool } from '../../tools/index.js';
import type { History } from '../context/load-history.js';
import { isStored, READ_TOOL_RESULT } from '../results/stored-result-card.js';
import { UPDATE_TODOS } from './controls.js';
import { areTooMany, functionOf, likeliestTools, searchFunction } from './many-tools.js';
import type { Agent, Stage } from './stage.js';

/** The functions of one request. */
export interface Offer {
  tools: Tool[];
  clientTools: ClientTool[];
  control: ChatFunction | undefined;
  /** Set if the stage has too many tools, so that `tools` are only the likeliest. */
  search: ChatFunction | undefined;
}

export const NOTHING: Offer = { tools: [], clientTools: [], control: undefined, search: undefined };

/** A function is offered once there is a use for it: a small model calls whatever it sees. */
export function offerOf(agent: Agent, stage: Stage, state: RunState, history: History): Offer {
  const all = agent.tools.forStage(stage.name);
  const clientTools = stage.name === 'execution' ? clientToolsOf(all, state) : [];
  const control = stage.control === UPDATE_TODOS && state.todos.length === 0 ? undefined : stage.control;

  const tooMany = areTooMany(all, clientTools.length, stage.contextTokens);
  const search = tooMany ? searchFunction([...all, ...clientTools]) : undefined;
  const chosen = search ? likeliestTools(all, { search, state, history, contextTokens: stage.contextTokens }) : all;

  const isReader = ({ name }: Tool) => name === READ_TOOL_RESULT;
  const reader = hasStoredResult(state, history) ? all.filter(isReader) : [];
  return { tools: [...chosen.filter((tool) => !isReader(tool)), ...reader], clientTools, control, search };
}

/** An MCP server may have brought a tool of the same name since the message was accepted. */
export function clientToolsOf(tools: Tool[], { run }: RunState): ClientTool[] {
  return (run.clientTools ?? []).filter(({ name }) => !tools.some((tool) => tool.name === name));
}

/** What comes and goes is last, so that it changes the least of a prefix that a provider has cached. */
export function functionsOf({ tools, clientTools, control, search }: Offer): ChatFunction[] {
  return [...tools.map(functionOf), ...clientTools, ...[search, control].flatMap((offered) => offered ?? [])];
}

function hasStoredResult(state: RunState, { turns, summary }: History): boolean {
  const inTurn = ({ calls }: Turn) => calls.some(isStored);
  // A summary is told to keep ids, and a result's is a UUID.
  return inTurn(state) || turns.some(inTurn) || /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.test(summary?.text ?? '');
}
