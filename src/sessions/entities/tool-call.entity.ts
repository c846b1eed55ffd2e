import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Approvers } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';

export type CallEffect = 'read' | 'database' | 'external' | 'client' | 'agent';

/** A card as it is stored. */
export interface StoredCard {
  type: string;
  version: 'v1';
  data: unknown;
  actions: { key: string; label: string; url?: string }[];
  text: string;
  /** Of blobs. Null while they are being stored. */
  imageIds?: string[] | null;
}

export interface StoredPayload {
  blobId: string;
  mimeType: string;
  storageBucket: string;
  storagePath: string;
  payloadSha256: string;
  size: number;
}

/** A tool's approval rule, as it was for one call. */
export interface StoredRule {
  /** Set if others are asked in place of the requester. */
  approvers?: Approvers;
  expiresInMs?: number;
  editable?: string[];
  standing?: true;
  amount?: number;
}

export interface StoredProgress {
  text: string | null;
  fraction: number | null;
}

/** What ends the wait of a call that somebody else carries out: the client, a child run, or whoever calls back. */
export type CallAnswer =
  { result: unknown } | { error: string } | { expired: true } | { status: 'SUCCEEDED' | 'FAILED'; card: StoredCard };

@Entity({ schema: 'tercet', name: 'tool_call' })
export class ToolCall {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') sessionId!: string;
  @Column('uuid') runId!: string;
  @Column('uuid') messageId!: string;
  @Column('integer') turn!: number;
  /** Its place in the run. */
  @Column('integer') position!: number;
  /** Its place among all the calls of its reply, control calls too. */
  @Column('integer') index!: number;
  @Column('text') name!: string;
  @Column('json') args!: Record<string, unknown>;
  /** The model's arguments, if the approver replaced them. */
  @Column('json', { nullable: true }) proposedArgs!: Record<string, unknown> | null;

  /** As the tool declared them when it was called: recovery goes by these, whatever was deployed since. */
  @Column('text', { nullable: true }) effect!: CallEffect | null;
  @Column('boolean') idempotent!: boolean;
  @Column('text', { nullable: true }) runsAs!: 'background' | 'callback' | null;
  /** Whether its result, or its error, holds text that outsiders wrote. */
  @Column('boolean', { nullable: true }) untrusted!: boolean | null;
  @Column('json', { nullable: true }) rule!: StoredRule | null;
  /** False also where a standing approval is expected to cover it. If none does when it is to start, this becomes true. */
  @Column('boolean') needsApproval!: boolean;
  /** The standing approval that it was debited from. */
  @Column('uuid', { nullable: true }) allowanceId!: string | null;
  /** The child run that holds it. Once that has ended, this row is a copy of the child's. */
  @Column('uuid', { nullable: true }) taskId!: string | null;
  /** The approval that stands for it. Null before the user is asked, and again when they must be asked anew. */
  @Column('uuid', { nullable: true }) approvalId!: string | null;
  @Column('json', { nullable: true }) clientAnswer!: CallAnswer | null;

  @Column('text') status!: Schema.ToolCallStatus;
  @Column('json', { nullable: true }) card!: StoredCard | null;
  @Column('json', { nullable: true }) payload!: StoredPayload | null;
  /** The newest that its tool reported. It is written beside the run's commits, which leave it alone. */
  @Column('json', { nullable: true }) progress!: StoredProgress | null;
  /** The keys of the card's actions that the user has pressed. */
  @Column('text', { array: true }) pressed!: string[];
  /** Set while the last of them has been sent outside the database and has no result: when to stop waiting. */
  @Column('timestamptz', { nullable: true }) pressEndsAt?: Date | null;
  @Column('timestamptz', { nullable: true }) startedAt!: Date | null;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
}

export function isOpen({ status }: Pick<ToolCall, 'status'>): boolean {
  return status === 'PENDING' || status === 'RUNNING';
}
