import type { ChatFunction, ChatModel } from '../../llm/index.js';
import type { AgentSettings, Limits, StageName } from '../../platform/index.js';
import type { ToolSet } from '../../tools/index.js';

/** All that sets one stage apart from another. The loop is the same for the three. */
export interface Stage {
  name: StageName;
  enabled: boolean;
  model: ChatModel;
  /** The config's own prompt, which replaces the built-in one. */
  prompt: string | undefined;
  instructions: string | undefined;
  control: ChatFunction | undefined;
  /** Whether its text is streamed to the user, or kept as notes. */
  showsText: boolean;
  contextTokens: number;
}

export type Stages = Record<StageName, Stage>;

/** An agent as it is for one caller. It holds keys, so it is never stored. */
export interface AgentDefinition {
  settings: AgentSettings;
  stages: Stages;
}

/** An agent as others know it. */
export type AgentInfo = Pick<AgentSettings, 'name' | 'description'>;

/** What a run is worked with. A worker resolves it for the run's caller each time that it takes the run. */
export interface Agent {
  name: string;
  stages: Stages;
  /** The permission: a tool that is not here is neither offered nor run. */
  tools: ToolSet;
  limits: Limits;
  /** Those to which this run may hand a task. */
  delegates: AgentInfo[];
  askAfterUntrusted: boolean;
}

/** The injection token of each stage, and of the three together. An agent with no model of its own uses theirs. */
export const STAGE = {
  intent: Symbol('intent stage'),
  execution: Symbol('execution stage'),
  organization: Symbol('organization stage'),
} satisfies Record<StageName, symbol>;
export const STAGES = Symbol('stages');
