import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Caller } from '../../auth/index.js';
import type { Schema, StageName } from '../../platform/index.js';

/** A tool that the client declared with its message, and runs itself. */
export interface ClientTool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface Usage {
  stage: StageName;
  model: string;
  modelCalls: number;
  inputTokens: number | null;
  outputTokens: number | null;
  cachedInputTokens: number | null;
  reasoningTokens: number | null;
}

/** `position` is that of the parent's model call which asked for the child. */
export type ChildUsage = Usage & { position: number };

/** A write, as a run other than its own is told of it. */
export interface Change {
  tool: string;
  args: Record<string, unknown>;
  /** The model's, if the approver replaced them. */
  proposedArgs?: Record<string, unknown>;
  status: Schema.ToolCallStatus;
  /** The beginning of its card's text. */
  result: string;
  /** Set if it was asked about and not approved. */
  declined?: true;
  /** Set if its outcome is unknown, or was until it was found not to have happened. */
  wasUnknown?: true;
}

/** What an edit, or a regenerated answer, keeps of the turn whose place it took. */
export interface Replaces {
  /** By which a client that chooses its own ids knows that turn's message. */
  inputId: string;
  turn: number;
  /** Set if it only writes a new answer, from the results of this run. */
  resultsOf?: string;
}

/** What a child run knows of the runs above it, a follow-up of its task, and an edit of the turns that it hid. */
export interface Lineage {
  /** The session that the user sees. */
  rootSessionId: string;
  /** Their agents, from the root's down to the parent's. */
  agents: string[];
  /** What they and their other children had written when this one began, so that it does not repeat them. */
  changes: Change[];
  /** In a child, a task or a follow-up: when the run that began it all was accepted. What it inherits of tasks is no newer. */
  rootCreatedAt?: string;
  /** Set if one of those agents has the setting, which then holds for this run too. */
  askAfterUntrusted?: true;
  /** In a task: the session of the call that it holds. */
  parentSessionId?: string;
  /** In a follow-up, and in all that comes of it: its task, and how many follow-ups there have been in a row. */
  followUp?: { taskId: string; count: number };
  /** In a run that hid turns, and in its children and tasks. */
  replacing?: 'edit' | 'regenerate';
  /** Of the hidden turns' writes, those that a button may have undone. The user is asked before one is made again. */
  pressed?: Change[];
}

export interface RunFailure {
  code:
    | 'MODEL_FAILED'
    | 'CONTEXT_TOO_LARGE'
    | 'LIMIT_REACHED'
    | 'BUDGET_EXCEEDED'
    | 'AGENT_UNAVAILABLE'
    | 'OUTPUT_INVALID'
    | 'INTERNAL';
  message: string;
  /** A provider would not take what the turn holds, so later turns are sent without it. Clients are not told. */
  refused?: true;
}

/** One user message and all that the agent does about it. */
@Entity({ schema: 'tercet', name: 'run' })
export class Run {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') sessionId!: string;
  /** Its place in the session, from 1. */
  @Column('integer') turn!: number;
  @Column('text') tenantId!: string;
  @Column('text') userId!: string;
  /** As last seen: when they sent the message, or later made the run go on. */
  @Column('json') caller!: Caller;
  /** Only the name. An agent's settings hold keys. */
  @Column('text') agent!: string;
  @Column('text', { nullable: true }) requestId!: string | null;
  /** The `traceparent` header of the request that sent the message. Kept only while tracing is on. */
  @Column('text', { nullable: true }) traceParent!: string | null;

  @Column('text') trigger!: Schema.RunTrigger;
  /** These two are set in a child run, which is the only run of a hidden session. */
  @Column('uuid', { nullable: true }) parentId!: string | null;
  @Column('uuid', { nullable: true }) parentCallId!: string | null;
  @Column('json', { nullable: true }) lineage!: Lineage | null;

  @Column('json', { nullable: true }) replaces!: Replaces | null;
  /** Set once it is hidden. It names a visible run: when that is hidden in its turn, this moves on. */
  @Column('uuid', { nullable: true }) replacedBy!: string | null;
  @Column('text', { nullable: true }) rating!: Schema.Rating | null;
  @Column('text', { nullable: true }) ratingComment!: string | null;

  /** The tools whose untrusted results its session has read. It is brought up to date whenever a worker takes the run. */
  @Column('text', { array: true }) untrusted!: string[];

  /** The time that the model is told. It is `createdAt` unless a scenario fixed the clock. */
  @Column('timestamptz') sentAt!: Date;
  @Column('text') timeZone!: string;
  @Column('text') locale!: string;
  @Column('json', { nullable: true }) context!: unknown;
  @Column('json', { nullable: true }) clientTools!: ClientTool[] | null;
  @Column('json', { nullable: true }) outputSchema!: Record<string, unknown> | null;
  @Column('json', { nullable: true }) output!: Record<string, unknown> | null;

  /** A segment of events, and the step of `stage` in it, are open exactly while this is RUNNING. */
  @Column('text') status!: Schema.RunStatus;
  @Column('text') stage!: StageName;
  /** The message being streamed. It gets its row once it is whole. */
  @Column('uuid', { nullable: true }) openMessageId!: string | null;
  @Column('uuid', { nullable: true }) answerId!: string | null;
  @Column('json', { nullable: true }) error!: RunFailure | null;
  /** A user id. Null where a deadline or a failure cancelled it. */
  @Column('text', { nullable: true }) cancelledBy!: string | null;

  /** Raised whenever the run changes hands, which fences off whoever had it. */
  @Column('integer') epoch!: number;
  /** Raised by each commit, so that a step lands only on the state that it was decided from. */
  @Column('integer') revision!: number;
  @Column('timestamptz', { nullable: true }) leaseUntil!: Date | null;
  /** Since the last finished step. */
  @Column('integer') expiredLeases!: number;

  @Column('integer') workedMs!: number;
  /** The model calls before this position were made before a retry, and do not count against the limits. */
  @Column('integer') budgetFrom!: number;
  /** What its children have spent, added as each ends. */
  @Column('json', { nullable: true }) childUsage!: ChildUsage[] | null;

  @Column('integer') firstSeq!: number;
  /** The last event of its newest commit. Streamed text and card updates may lie beyond it. */
  @Column('integer') lastSeq!: number;

  @Column('timestamptz') createdAt!: Date;
  /** When it was accepted, resumed or retried. */
  @Column('timestamptz') queuedAt!: Date;
  @Column('timestamptz', { nullable: true }) retriedAt!: Date | null;
  /** When the step of `stage` was last opened. */
  @Column('timestamptz', { nullable: true }) stageStartedAt!: Date | null;
  /** The nearest deadline, while it waits. One that waits for its children stays RUNNING, with no lease. */
  @Column('timestamptz', { nullable: true }) pauseEndsAt!: Date | null;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
}

export function hasEnded({ status }: Pick<Run, 'status'>): boolean {
  return status === 'COMPLETED' || status === 'FAILED' || status === 'CANCELLED';
}

/** Queued or running. */
export function isUnderWay(run: Pick<Run, 'status'>): boolean {
  return !hasEnded(run) && !isPaused(run);
}

export function isPaused({ status }: Pick<Run, 'status'>): boolean {
  return status === 'AWAITING_APPROVAL' || status === 'AWAITING_CLIENT_TOOL' || status === 'AWAITING_CALLBACK';
}

/** A task holds one call and has no model. The follow-up that tells the user of its end has its trigger, but no parent. */
export function isTask({ trigger, parentId }: Pick<Run, 'trigger' | 'parentId'>): boolean {
  return trigger === 'TASK' && parentId !== null;
}

/** The session that the user sees. */
export function rootSessionOf({ lineage, sessionId }: Pick<Run, 'lineage' | 'sessionId'>): string {
  return lineage?.rootSessionId ?? sessionId;
}

/** For the marks of a run and of its session, each of which may have some that the other lacks. */
export const unionOf = (own: string, other: string): string =>
  `CASE WHEN ${own} @> ${other} THEN ${own} ELSE ARRAY(SELECT DISTINCT unnest(${own} || ${other}) ORDER BY 1) END`;

/** A follow-up or a scheduled run that has yet to begin. Stopping the turn before it is no wish to lose it. */
export function isWaitingNews({ trigger, replaces, firstSeq, lastSeq }: Run): boolean {
  return trigger !== 'MESSAGE' && !replaces && lastSeq === firstSeq;
}
