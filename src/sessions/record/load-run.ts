import { callerOf } from '../../auth/index.js';
import { columnsOf, type Sql, type Transaction } from '../../platform/index.js';
import { Approval } from '../entities/approval.entity.js';
import { Message } from '../entities/message.entity.js';
import { ModelCall } from '../entities/model-call.entity.js';
import { Run } from '../entities/run.entity.js';
import { Todo } from '../entities/todo.entity.js';
import { ToolCall } from '../entities/tool-call.entity.js';
import { type RowKind, RunRecord, type RunRows } from './run-record.js';

const listOf = (table: string, entity: new () => object, where: string) => `(
  SELECT coalesce(json_agg(row ORDER BY position), '[]')
  FROM (SELECT ${columnsOf(entity)} FROM tercet.${table} row WHERE ${where}) row)`;
const IN_TURN = `row."sessionId" = run."sessionId" AND row.turn = run.turn`;
const IN_RUN = `row."runId" = run.id`;

/** Selects a whole record from a relation named `run`. */
export const RECORD_COLUMNS = `
  (SELECT to_json(row) FROM (SELECT ${columnsOf(Run, 'run')}) row) AS run,
  ${listOf('message', Message, IN_TURN)} AS messages,
  ${listOf('tool_call', ToolCall, IN_TURN)} AS calls,
  ${listOf('approval', Approval, IN_RUN)} AS approvals,
  ${listOf('todo', Todo, IN_RUN)} AS todos,
  ${listOf('model_call', ModelCall, IN_RUN)} AS "modelCalls"`;

export type RecordRow = { run: Run } & { [K in RowKind]: RunRows[K][] };

/** Rows that came as JSON have their times as text. Every such column ends in At or Until. */
function reviveTimes(row: object): void {
  const fields = row as Record<string, unknown>;
  for (const key in fields) {
    const value = fields[key];
    if (typeof value === 'string' && (key.endsWith('At') || key.endsWith('Until'))) fields[key] = new Date(value);
  }
}

export function toRecord({ run, ...lists }: RecordRow): RunRecord {
  [run, ...Object.values(lists).flat()].forEach(reviveTimes);
  for (const approval of lists.approvals) approval.decider &&= callerOf(approval.decider);
  return new RunRecord({ ...run, caller: callerOf(run.caller) }, lists);
}

const LOAD = `SELECT ${RECORD_COLUMNS} FROM tercet.run WHERE id = $1`;

export async function loadRun(sql: Sql, runId: string): Promise<RunRecord | undefined> {
  const [row] = await sql.query<RecordRow>(LOAD, [runId]);
  return row && toRecord(row);
}

const LOCK = `WITH run AS (SELECT ${columnsOf(Run)} FROM tercet.run WHERE id = $1 FOR NO KEY UPDATE) SELECT ${RECORD_COLUMNS} FROM run`;

/** For use under the session's lock. That keeps the other rows still, but a worker takes a run without it. */
export async function lockRun(transaction: Transaction, runId: string): Promise<RunRecord | undefined> {
  const [row] = await transaction.query<RecordRow>(LOCK, [runId]);
  return row && toRecord(row);
}

const CHILDREN = `SELECT id, "sessionId" FROM tercet.run WHERE "parentCallId" = ANY ($1::uuid[]) ORDER BY id`;

export function findChildren(sql: Sql, callIds: string[]): Promise<Pick<Run, 'id' | 'sessionId'>[]> {
  return sql.query(CHILDREN, [callIds]);
}

const OPEN_TASKS = `
  SELECT run.id, run."sessionId" FROM tercet.session JOIN tercet.run ON run.id = session.queue[1]
  WHERE session."parentId" = $1 AND run.trigger = 'TASK' ORDER BY run.id`;

export function findOpenTasks(sql: Sql, rootSessionId: string): Promise<Pick<Run, 'id' | 'sessionId'>[]> {
  return sql.query(OPEN_TASKS, [rootSessionId]);
}
