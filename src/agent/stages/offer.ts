import type { ChatFunction } from '../../llm/index.js';
import type { ClientTool, Run } from '../../sessions/index.js';
import type { Tool } from '../../tools/index.js';
import type { Stage } from './stage.js';

/** What the model may call in one request. A call to anything else is answered with an error. */
export interface Offer {
  control: ChatFunction | undefined;
  tools: Tool[];
  clientTools: ClientTool[];
}

export const NOTHING: Offer = { control: undefined, tools: [], clientTools: [] };

export function offerOf(stage: Stage, run: Pick<Run, 'clientTools'>): Offer {
  const tools = stage.tools();
  const declared = stage.name === 'execution' ? (run.clientTools ?? []) : [];
  // An MCP server may have brought a tool of the same name since the message was accepted.
  const clientTools = declared.filter(({ name }) => !tools.some((tool) => tool.name === name));
  return { control: stage.control, tools, clientTools };
}

export function functionsOf({ control, tools, clientTools }: Offer): ChatFunction[] {
  const own = tools.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema }));
  return [...(control ? [control] : []), ...own, ...clientTools];
}
