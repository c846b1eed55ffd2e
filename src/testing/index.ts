export type { ToolCheck, ToolReport, Trial } from './check-tool.js';
export {
  type ModelRequest,
  type Script,
  ScriptedModel,
  type ScriptedReply,
  type ScriptedTurn,
} from './scripted-model.js';
export { TestTercet, type TestTercetOptions } from './test-tercet.js';
export type { TestCall, TestRun, TestUser } from './test-user.js';
