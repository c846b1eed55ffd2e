import { STAGE_NAMES } from '../../platform/index.js';
import { type ModelUsage, type Outcome, type RunRecord, showTodo } from '../../sessions/index.js';
import { updatesIn } from '../stages/controls.js';
import { changeTodos } from './todos.js';

// A segment is the part of a run from RUN_STARTED to the RUN_FINISHED or RUN_ERROR that pauses or ends it.

export function emitRunStarted(record: RunRecord): void {
  record.emit({ type: 'RUN_STARTED', threadId: record.run.sessionId, runId: record.run.id, protocolVersion: '1.0' });
}

export function emitRunFinished(record: RunRecord, outcome: Outcome, usage?: ModelUsage[]): void {
  record.emit({
    type: 'RUN_FINISHED',
    threadId: record.run.sessionId,
    runId: record.run.id,
    outcome,
    ...(usage && { usage }),
  });
}

export function emitStepFinished(record: RunRecord): void {
  record.emit({ type: 'STEP_FINISHED', stepName: record.run.stage });
}

export function startSegment(record: RunRecord): void {
  emitRunStarted(record);
  record.update({ status: 'RUNNING', stageStartedAt: new Date() });
  record.emit({ type: 'STEP_STARTED', stepName: record.run.stage });
  // On a retry, the todos that the failure closed are open again, unless the model had given up on them itself.
  const givenUp = record.messages
    .flatMap((message) => message.controls ?? [])
    .flatMap(({ args }) => updatesIn(args) ?? [])
    .filter(({ status }) => status === 'FAILED');
  changeTodos(record, (todo) =>
    (todo.status === 'FAILED' || todo.status === 'UNCONFIRMED') && !givenUp.some(({ id }) => id === showTodo(todo).key)
      ? 'PENDING'
      : undefined,
  );
}

export function enterNextStage(record: RunRecord): void {
  const stage = STAGE_NAMES[STAGE_NAMES.indexOf(record.run.stage) + 1];
  if (!stage) throw new Error(`No stage follows ${record.run.stage}.`);
  emitStepFinished(record);
  record.update({ stage, stageStartedAt: new Date() });
  record.emit({ type: 'STEP_STARTED', stepName: stage });
}

/** Puts a paused or failed run back in the queue. The new epoch gives its job an id that no earlier job has had. */
export function requeue(record: RunRecord): void {
  record.update({ status: 'QUEUED', epoch: record.run.epoch + 1, queuedAt: new Date(), pauseEndsAt: null });
}
