import type { StageName } from '../platform/index.js';
import type { Card } from './card.js';
import type { Tool } from './tool.js';

/** Which tools an agent has, as lists of names in which `*` is any run of characters. */
export interface ToolScope {
  stages: Record<StageName, { tools: string[] }>;
  /** The permission, which bounds each stage's list. Undefined allows every tool. */
  tools?: string[] | undefined;
}

/** The tools that one caller has with one agent. A worker gets it each time that it takes a run. */
export interface ToolSet {
  find(name: string): Tool | undefined;
  /** Sorted by name, so that every process sends a model the same bytes. */
  forStage(stage: StageName): Tool[];
  /** Whether a tool of this name may yet come from a server that is still connecting. It is so for two minutes at most. */
  isConnecting(name: string): boolean;
  /** The card that ends a call, offered or not, to a server that the caller must first sign in to. */
  signInCardFor(name: string): Promise<Card> | undefined;
}

/** The tools of one server. */
export interface ToolGroup {
  tools: ReadonlyMap<string, Tool>;
  /** Whether its first list is still awaited. */
  isConnecting(): boolean;
  /** Set while the caller has not signed in. `tool` goes to each stage that lists any of the server's tools. */
  signIn?: { tool: Tool; card(): Promise<Card> };
}
