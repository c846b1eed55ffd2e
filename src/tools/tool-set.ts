import type { StageName } from '../platform/index.js';
import type { Tool } from './tool.js';

/** The tools that one caller has. A worker gets it each time that it takes a run. */
export interface ToolSet {
  find(name: string): Tool | undefined;
  /** Sorted by name, so that every process sends a model the same bytes. */
  forStage(stage: StageName): Tool[];
  /** Whether a tool of this name may yet come from a server that is still connecting. It is so for a limited time. */
  isConnecting(name: string): boolean;
}
