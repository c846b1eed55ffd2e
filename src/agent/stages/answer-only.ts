import type { Agent } from '../definitions/agent.js';

/** The agent of a run that only writes a new answer. It has no tool at all, so no model can make it do anything. */
export function answeringOnly(agent: Agent): Agent {
  const { intent, execution, organization } = agent.stages;
  const writer = organization.enabled ? organization : { ...execution, name: organization.name, control: undefined };
  return {
    ...agent,
    stages: {
      intent: { ...intent, enabled: false },
      execution: { ...execution, enabled: false },
      organization: writer,
    },
    tools: { find: () => undefined, forStage: () => [], isConnecting: () => false, signInCardFor: () => undefined },
    delegates: [],
  };
}
