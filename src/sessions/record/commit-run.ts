import { insertAudit, insertSpend } from '../../ledger/index.js';
import { insertDeliveries, type NewDelivery, Outbox } from '../../outbox/index.js';
import { columnsOf, type Sql } from '../../platform/index.js';
import { Approval } from '../entities/approval.entity.js';
import { Message } from '../entities/message.entity.js';
import { ModelCall } from '../entities/model-call.entity.js';
import { hasEnded, type Run, unionOf } from '../entities/run.entity.js';
import { Todo } from '../entities/todo.entity.js';
import { ToolCall } from '../entities/tool-call.entity.js';
import { type LoggedEvent, numbered } from '../events/event.js';
import { giveBack } from '../standing/standing-approvals.js';
import type { RowKind, RunChange } from './run-record.js';

const RUN_COLUMNS = [
  'status',
  'stage',
  'openMessageId',
  'answerId',
  'error',
  'epoch',
  'revision',
  'expiredLeases',
  'workedMs',
  'budgetFrom',
  'queuedAt',
  'retriedAt',
  'stageStartedAt',
  'pauseEndsAt',
  'finishedAt',
] as const satisfies (keyof Run)[];

/** Large and seldom changed, so they are sent only when they have. */
const RARE_COLUMNS = ['caller', 'childUsage', 'untrusted', 'output', 'cancelledBy'] as const satisfies (keyof Run)[];

const TABLES: Record<RowKind, { table: string; entity: new () => object; key?: string; changing?: string[] }> = {
  messages: { table: 'message', entity: Message, key: 'id', changing: ['controls'] },
  calls: {
    table: 'tool_call',
    entity: ToolCall,
    key: 'id',
    changing: [
      'args',
      'proposedArgs',
      'rule',
      'needsApproval',
      'approvalId',
      'allowanceId',
      'taskId',
      'clientAnswer',
      'status',
      'card',
      'payload',
      'startedAt',
      'finishedAt',
    ],
  },
  approvals: {
    table: 'approval',
    entity: Approval,
    key: 'id',
    changing: ['status', 'preview', 'editedArgs', 'reason', 'decider', 'decidedAt'],
  },
  todos: { table: 'todo', entity: Todo, key: '"runId", position', changing: ['status'] },
  modelCalls: { table: 'model_call', entity: ModelCall },
};
const KINDS = Object.keys(TABLES) as RowKind[];

// The session is locked first and the run second, as everywhere. Each later part selects from `fenced`, so when the
// run's epoch or revision is not the expected one, nothing at all is written.
const FENCE_AND_EVENTS = `
  WITH locked AS (
    SELECT id, "lastSeq" FROM tercet.session WHERE id = $1 FOR NO KEY UPDATE
  ), fenced AS (
    UPDATE tercet.run SET
      ${RUN_COLUMNS.map((column) => `"${column}" = next."${column}"`).join(', ')},
      ${RARE_COLUMNS.map((column) => `"${column}" = coalesce(next."${column}", run."${column}")`).join(', ')},
      "lastSeq" = CASE WHEN $7 > 0 AND (run."finishedAt" IS NULL OR next."finishedAt" IS NULL) THEN locked."lastSeq" + $7 ELSE run."lastSeq" END,
      "leaseUntil" = clock_timestamp() + $9 * interval '1 millisecond'
    FROM locked, json_populate_record(NULL::tercet.run, $5) next
    WHERE run.id = $2 AND run.epoch = $3 AND run.revision = $4
    RETURNING run.id, run."lastSeq", run.untrusted, run."finishedAt" IS NOT NULL AS ended, locked."lastSeq" AS "seqBefore"
  ), session AS (
    UPDATE tercet.session SET
      "lastSeq" = session."lastSeq" + $7,
      "oldestEventAt" = coalesce("oldestEventAt", $8),
      untrusted = ${unionOf('session.untrusted', 'fenced.untrusted')},
      queue = CASE WHEN fenced.ended THEN array_remove(queue, fenced.id)
                   WHEN fenced.id = ANY (queue) THEN queue
                   ELSE queue || fenced.id END
    FROM fenced WHERE session.id = $1
    RETURNING fenced."lastSeq", session."lastSeq" AS "newestSeq", session.queue[1] AS "dueRunId"
  ), events AS (
    INSERT INTO tercet.event ("sessionId", seq, "runId", at, body)
    SELECT $1, fenced."seqBefore" + event.number, fenced.id, $8, event.body
    FROM fenced, json_array_elements($6) WITH ORDINALITY event (body, number)
  )`;
const FIXED_VALUES = 9;

function upsert(kind: RowKind, parameter: string): string {
  const { table, entity, key, changing } = TABLES[kind];
  const sets = changing?.map((column) => `"${column}" = excluded."${column}"`).join(', ');
  return `
    INSERT INTO tercet.${table} (${columnsOf(entity)})
    SELECT ${columnsOf(entity, 'row')} FROM fenced, json_populate_recordset(NULL::tercet.${table}, ${parameter}) row
    ${key ? `ON CONFLICT (${key}) DO UPDATE SET ${sets}` : ''}`;
}

/** What a commit writes beside the run's own rows. */
const BESIDE = {
  deliveries: (parameter: string) => insertDeliveries(parameter, 'fenced'),
  refunds: (parameter: string) => giveBack(parameter, 'fenced'),
  audit: (parameter: string) => insertAudit(parameter, 'fenced'),
  // Not fenced: it was spent, whoever has the run now.
  spend: insertSpend,
};
type Part = RowKind | keyof typeof BESIDE;

const statements = new Map<string, string>();

/** One statement for each set of tables, since a part costs time even when it has no rows. */
function statementFor(parts: Part[]): string {
  const key = parts.join();
  let text = statements.get(key);
  if (!text) {
    const writes = parts.map((part, index) => {
      const parameter = `$${FIXED_VALUES + index + 1}`;
      return `, "${part}" AS (${part in BESIDE ? BESIDE[part as keyof typeof BESIDE](parameter) : upsert(part as RowKind, parameter)})`;
    });
    statements.set(
      key,
      (text = `${FENCE_AND_EVENTS}${writes.join('')} SELECT "lastSeq", "newestSeq", "dueRunId" FROM session`),
    );
  }
  return text;
}

function partsOf({ rows, refunds, audit, spend }: RunChange, deliveries: NewDelivery[]): [Part, unknown[]][] {
  const own = KINDS.map((kind): [Part, unknown[]] => [kind, [...(rows[kind]?.values() ?? [])]]);
  return [...own, ...(Object.entries({ deliveries, refunds, audit, spend }) as [Part, unknown[]][])].filter(
    ([, list]) => list.length > 0,
  );
}

export interface Committed {
  run: Run;
  events: LoggedEvent[];
  /** The run that a worker should now take, if this change made one due. */
  due: Pick<Run, 'id' | 'epoch' | 'tenantId' | 'userId'> | undefined;
  /** Absent where the run was only just accepted. */
  change?: RunChange;
  deliveries?: NewDelivery[];
}

export interface CommitOptions {
  leaseMs: number;
  outbox: Outbox;
}

/** Writes a run's changed rows and their events in one statement. Undefined if the run is no longer as expected. */
export async function commitRun(
  sql: Sql,
  change: RunChange,
  { leaseMs, outbox }: CommitOptions,
): Promise<Committed | undefined> {
  const { run, before, events } = change;
  const columns = [...RUN_COLUMNS, ...RARE_COLUMNS.filter((column) => run[column] !== before[column])];
  const keepsLease = run.status === 'RUNNING' && !run.pauseEndsAt && run.epoch === before.epoch;
  const deliveries = outbox.address(change.notices);
  const parts = partsOf(change, deliveries);
  const at = new Date();
  const [row] = await sql.query<{ lastSeq: number; newestSeq: number; dueRunId: string | null }>(
    statementFor(parts.map(([part]) => part)),
    [
      run.sessionId,
      run.id,
      before.epoch,
      before.revision,
      JSON.stringify(Object.fromEntries(columns.map((column) => [column, run[column]]))),
      JSON.stringify(events),
      events.length,
      at,
      keepsLease ? leaseMs : null,
      ...parts.map(([, list]) => JSON.stringify(list)),
    ],
  );
  if (!row) return undefined;
  return {
    run: { ...run, lastSeq: row.lastSeq },
    events: numbered(events, run.id, at, row.newestSeq),
    due: dueAfter(run, keepsLease, row.dueRunId),
    change,
    deliveries,
  };
}

function dueAfter(run: Run, keepsLease: boolean, dueRunId: string | null): Committed['due'] {
  if (dueRunId === run.id) return keepsLease || run.pauseEndsAt ? undefined : run;
  // A run that waited for its turn has never been taken.
  return hasEnded(run) && dueRunId ? { ...run, id: dueRunId, epoch: 0 } : undefined;
}
