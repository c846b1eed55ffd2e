export { type Caller, CurrentCaller, Public } from './auth/index.js';
export { createTercet } from './create-tercet.js';
export type { Tercet } from './open-tercet.js';
export { defineConfig, type TercetConfig } from './tercet-config.js';
export {
  card,
  type Card,
  type ContextFor,
  defineTool,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  type ToolHandler,
  ToolProvider as Tool,
} from './tools/index.js';
