export { type AgentFunction, type Budget, Refusal } from './agent/index.js';
export type { AgentConfig } from './platform/index.js';
export { type Caller, CurrentCaller, Public } from './auth/index.js';
export { createTercet, defineConfig, type Tercet, type TercetConfig } from './app/index.js';
export { RunError, type RunOptions, type RunResult, TercetRunner } from './runner/index.js';
export type { Notification, NotificationType, Webhook } from './outbox/index.js';
export {
  type ApprovalRule,
  card,
  type Card,
  type ContextFor,
  defineTool,
  type Progress,
  type ReconcileContext,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  type ToolHandler,
  ToolProvider as Tool,
} from './tools/index.js';
