export * from './entities/approval.entity.js';
export * from './entities/message.entity.js';
export * from './entities/model-call.entity.js';
export * from './entities/run.entity.js';
export * from './entities/session.entity.js';
export * from './entities/todo.entity.js';
export * from './entities/tool-call.entity.js';
export { appendEvent } from './events/append-event.js';
export { appendText, type RunText } from './events/append-text.js';
export { EventHub } from './events/event-hub.js';
export { EventReader } from './events/event-reader.js';
export * from './events/event.js';
export { packEvents, removePacks } from './events/packs/pack-events.js';
export { streamedText } from './events/streamed-text.js';
export { stageValue } from './graphql/stage-value.js';
export { commitRun, type Committed, type CommitOptions } from './record/commit-run.js';
export { type Accepted, insertRun, type NewRun, UNTYPED } from './record/insert-run.js';
export { type Conversation, loadConversation } from './record/load-conversation.js';
export {
  findChildren,
  loadRun,
  lockRun,
  RECORD_COLUMNS,
  type RecordRow,
  toRecord,
  findOpenTasks,
} from './record/load-run.js';
export { loadTurns, toTurns, type Turn, turnColumns, type TurnsRow } from './record/load-turns.js';
export { type LockedRow, lockSession } from './record/lock-session.js';
export { toBlob, toPayload } from './record/payload.js';
export { RunRecord, type RunState } from './record/run-record.js';
export { usageOf } from './record/usage-of.js';
export { RunsService } from './runs.service.js';
export { SessionsModule } from './sessions.module.js';
export { SessionsService } from './sessions.service.js';
export { type Allowance, StandingApprovals, grantStanding, debitStanding } from './standing/standing-approvals.js';
export { ApprovalsService } from './approvals.service.js';
export { type CallRef, callsAbove, appendProgress } from './events/append-progress.js';
export { Loaders } from './graphql/loaders.js';
export { insertSession } from './record/insert-session.js';
export type * from './entities/passage.js';
export { withMarks } from './record/take-marks.js';
export { HAD_EFFECT, isVisibleIn, loadEarlierCalls } from './record/hidden-turns.js';
export { inputIdOf, requestIdOf, runIdInInputId } from './message-ids.js';
