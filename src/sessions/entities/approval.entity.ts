import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Caller } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
import type { StoredCard, StoredRule } from './tool-call.entity.js';

/** What a parent's copy of a child's approval stands for. */
export interface DelegatedCall {
  /** The child's run and its approval, which may itself be a copy. */
  runId: string;
  approvalId: string;
  /** The real call, and the agent that made it. */
  agent: string;
  name: string;
  args: Record<string, unknown>;
}

/** One question about one stored call. */
@Entity({ schema: 'tercet', name: 'approval' })
export class Approval {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') sessionId!: string;
  @Column('uuid') runId!: string;
  @Column('uuid') toolCallId!: string;
  /** Set if the call is a descendant's. */
  @Column('json', { nullable: true }) delegated!: DelegatedCall | null;
  @Column('text') tenantId!: string;
  @Column('text') userId!: string;
  /** Its place in the run. */
  @Column('integer') position!: number;
  /** Which of the run's pauses for approval it belongs to, from 1. */
  @Column('integer') pause!: number;
  @Column('text') status!: Schema.ApprovalStatus;
  @Column('json', { nullable: true }) rule!: StoredRule | null;
  /** The tools whose untrusted results the session had read when it asked. */
  @Column('text', { array: true, nullable: true }) afterUntrusted!: string[] | null;
  @Column('json') preview!: StoredCard;
  @Column('json') inputSchema!: Record<string, unknown>;
  @Column('json', { nullable: true }) editedArgs!: Record<string, unknown> | null;
  @Column('text', { nullable: true }) reason!: string | null;
  @Column('json', { nullable: true }) decider!: Caller | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz') expiresAt!: Date;
  @Column('timestamptz', { nullable: true }) decidedAt!: Date | null;
}

/** For a list that goes across runs, in which a child's question stands once: as its root's copy. */
export const OF_A_ROOT_RUN = `(SELECT "parentId" IS NULL FROM tercet.run WHERE run.id = approval."runId")`;

/** As the index of such approvals has it. */
export const ASKS_OTHERS = `approval.rule -> 'approvers' IS NOT NULL`;
