export type { ToolCheck, ToolReport, Trial } from './check-tool.js';
export { loadConfig } from './load-config.js';
export {
  Gate,
  type ModelRequest,
  type RequestMatch,
  type Script,
  type ScriptedCall,
  ScriptedModel,
  type ScriptedModelOptions,
  type ScriptedReply,
  type ScriptedTurn,
  type SeenResult,
} from './scripted-model.js';
export { TestTercet, type TestTercetOptions } from './test-tercet.js';
export type { TestCall, TestRun, TestUser } from './test-user.js';
