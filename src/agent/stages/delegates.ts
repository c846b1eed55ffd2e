import type { ChatFunction } from '../../llm/index.js';
import type { Agent, AgentInfo } from '../definitions/agent.js';

const PARAMETERS = {
  type: 'object',
  properties: {
    task: { type: 'string', minLength: 1, description: 'What to do, with every name and id. It sees nothing else.' },
  },
  required: ['task'],
};

/** A delegate is offered to execution as a function. Like a client's tool, it has no code here: a child run answers it. */
export function delegateFunction({ name, description }: AgentInfo): ChatFunction {
  return {
    name: delegateToolName(name),
    description: `${description ? `${description} ` : ''}Hands a task to the agent "${name}", and returns its answer.`,
    parameters: PARAMETERS,
  };
}

export const delegateToolName = (agent: string): string => `ask_${agent}`;

export function delegateCalled({ delegates }: Pick<Agent, 'delegates'>, toolName: string): AgentInfo | undefined {
  return delegates.find(({ name }) => delegateToolName(name) === toolName);
}
