import type { ToolDefinition } from './tool-definition.js';

/** If a global module provides one, every tool passes through it on its way into the registry. Scenarios use it. */
export abstract class ToolWrapper {
  abstract wrap(definition: ToolDefinition): ToolDefinition;
}
