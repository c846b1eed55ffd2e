import { isDeepStrictEqual } from 'node:util';
import type { Caller } from '../../auth/index.js';
import { type AuditAction, type AuditEntry, auditEntry, type SpendEntry } from '../../ledger/index.js';
import type { Notice, NotificationData, NotificationType } from '../../outbox/index.js';
import type { Approval } from '../entities/approval.entity.js';
import type { Message } from '../entities/message.entity.js';
import type { ModelCall } from '../entities/model-call.entity.js';
import { isTask, rootSessionOf, type Run } from '../entities/run.entity.js';
import type { Todo } from '../entities/todo.entity.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import type { EventBody } from '../events/event.js';
import type { Refund } from '../standing/standing-approvals.js';

export interface RunRows {
  messages: Message;
  calls: ToolCall;
  approvals: Approval;
  todos: Todo;
  modelCalls: ModelCall;
}

export type RowKind = keyof RunRows;

/** All that there is to know about a run. In each list, a row stands at its `position`. */
export type RunState = { readonly run: Readonly<Run> } & { readonly [K in RowKind]: readonly Readonly<RunRows[K]>[] };

/** What one commit writes. */
export interface RunChange {
  /** The run as it will be. */
  run: Run;
  /** The run as it was. The row must still have its epoch and revision, or nothing is written. */
  before: Run;
  rows: { [K in RowKind]?: Map<number, RunRows[K]> };
  events: EventBody[];
  notices: Notice[];
  refunds: Refund[];
  spend: SpendEntry[];
  audit: AuditEntry[];
  /** When each event happened, in epoch milliseconds. Its `at` is the time of the commit, which may be a little later. */
  emittedAt: number[];
  /** The whole run, for looking rows up. It goes on changing. */
  state: RunState;
}

type Lists = { [K in RowKind]: RunRows[K][] };

/**
 * A run's rows in memory, with the changes and events that are not yet committed. It does no I/O. If a commit fails the
 * record is ahead of the database, and must be thrown away.
 */
export class RunRecord implements RunState {
  private pending: Omit<RunChange, 'run'> | undefined;

  constructor(
    private current: Run,
    private readonly lists: Lists,
  ) {}

  get run(): RunState['run'] {
    return this.current;
  }
  get messages(): RunState['messages'] {
    return this.lists.messages;
  }
  get calls(): RunState['calls'] {
    return this.lists.calls;
  }
  get approvals(): RunState['approvals'] {
    return this.lists.approvals;
  }
  get todos(): RunState['todos'] {
    return this.lists.todos;
  }
  get modelCalls(): RunState['modelCalls'] {
    return this.lists.modelCalls;
  }

  get hasChange(): boolean {
    return this.pending !== undefined;
  }

  update(fields: Partial<Run>): void {
    this.begin();
    this.current = { ...this.current, ...fields };
  }

  /** Adds the row, or replaces the one at its position. */
  put<K extends RowKind>(kind: K, row: RunRows[K]): RunRows[K] {
    const rows: { [Kind in K]?: Map<number, RunRows[Kind]> } = this.begin().rows;
    (rows[kind] ??= new Map()).set(row.position, row);
    const list: RunRows[K][] = this.lists[kind];
    return (list[row.position] = row);
  }

  emit(...events: EventBody[]): void {
    const pending = this.begin();
    pending.events.push(...events);
    pending.emittedAt.push(...events.map(() => Date.now()));
  }

  /** Puts one of Tercet's own notices in the outbox, once for a commit. */
  notify(notice: Exclude<Notice, { type: NotificationType }>): void {
    const { notices } = this.begin();
    if (!notices.some((other) => isDeepStrictEqual(other, notice))) notices.push(notice);
  }

  /** Tells the team's handlers and webhooks, if there are any. */
  announce(type: NotificationType, details: Partial<NotificationData> = {}): void {
    const { id: runId, sessionId, userId, tenantId, agent, trigger } = this.current;
    const ids = { runId, sessionId, rootSessionId: rootSessionOf(this.current), userId, tenantId: tenantId || null };
    this.begin().notices.push({
      type,
      data: { ...ids, agent, trigger, ...details, ...(details.toolCallId && this.idOfCall(details.toolCallId)) },
    });
  }

  /** From now on the session counts as having read what these tools returned. */
  distrust(sources: readonly string[]): void {
    const { untrusted } = this.current;
    const added = sources.filter((source) => !untrusted.includes(source));
    if (added.length > 0) this.update({ untrusted: [...untrusted, ...added].sort() });
  }

  /** For a call that surely had no effect. */
  refund({ allowanceId, rule }: ToolCall): void {
    if (allowanceId) this.begin().refunds.push({ id: allowanceId, amount: rule?.amount ?? 0 });
  }

  spend(entry: SpendEntry): void {
    this.begin().spend.push(entry);
  }

  audit(action: AuditAction, actor: Caller | null, call?: Pick<ToolCall, 'id' | 'name'>): void {
    const about = { runId: this.current.id, ...this.idOfCall(call?.id), toolName: call?.name ?? null };
    this.begin().audit.push(auditEntry(action, actor, this.current, about));
  }

  /** Hands over what has changed since the last time, if anything has. */
  takeChange(): RunChange | undefined {
    const { pending } = this;
    if (!pending) return undefined;
    this.pending = undefined;
    this.current = { ...this.current, revision: pending.before.revision + 1 };
    return { ...pending, run: this.current };
  }

  /** A task's call is known to its tool, and so to the other system, by the id of the call that it holds. */
  private idOfCall(id: string | undefined): { toolCallId?: string } {
    return id ? { toolCallId: isTask(this.current) ? this.current.parentCallId! : id } : {};
  }

  private begin(): Omit<RunChange, 'run'> {
    return (this.pending ??= {
      before: this.current,
      rows: {},
      events: [],
      notices: [],
      refunds: [],
      spend: [],
      audit: [],
      emittedAt: [],
      state: this,
    });
  }
}
