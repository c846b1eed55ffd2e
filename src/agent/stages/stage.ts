import type { ChatFunction, ChatModel } from '../../llm/index.js';
import type { StageName } from '../../platform/index.js';
import type { Tool } from '../../tools/index.js';

/** All that sets one stage apart from another. The loop is the same for the three. */
export interface Stage {
  name: StageName;
  enabled: boolean;
  model: ChatModel;
  /** With the config's `instructions`. */
  prompt: string;
  control: ChatFunction | undefined;
  /** Asked each time, since an MCP server may connect at any moment. */
  tools(): Tool[];
  /** Whether its text is streamed to the user, or kept as notes. */
  showsText: boolean;
  contextTokens: number;
}

export type Stages = Record<StageName, Stage>;

/** The injection token of each stage, and of the three together. */
export const STAGE = {
  intent: Symbol('intent stage'),
  execution: Symbol('execution stage'),
  organization: Symbol('organization stage'),
} satisfies Record<StageName, symbol>;
export const STAGES = Symbol('stages');
