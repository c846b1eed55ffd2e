import { isDeepStrictEqual } from 'node:util';
import type { Caller } from '../../auth/index.js';
import { newId, notFound, TercetError } from '../../platform/index.js';
import type { Approval, Interrupt, RunRecord, RunState, ToolCall } from '../../sessions/index.js';
import type { Card } from '../../tools/index.js';
import { failed } from './call-endings.js';
import { endCall, updateCall } from './calls.js';
import { emitRunFinished, emitStepFinished, requeue } from './stretches.js';

const MAX_QUESTIONS_FOR_A_CALL = 3;

export interface Question {
  call: ToolCall;
  preview: Card;
  inputSchema: Record<string, unknown>;
}

export interface Decision {
  approvalId: string;
  approve: boolean;
  reason: string | null;
  /** The arguments as sent and, if the tool still exists, their canonical form and their preview. */
  edit: { args: Record<string, unknown>; canonical?: Record<string, unknown>; preview?: Card } | undefined;
}

export const pendingApprovals = (state: RunState): Approval[] =>
  state.approvals.filter(({ status }) => status === 'PENDING');

export function approvalOf(state: RunState, call: ToolCall): Approval | undefined {
  return state.approvals.find(({ id }) => id === call.approvalId);
}

/** Approvals are made only here, with the pause, so a decision never races a worker. */
export function pauseForApproval(record: RunRecord, questions: Question[], lifeMs: number): void {
  const { id: runId, sessionId, tenantId, userId } = record.run;
  const createdAt = new Date();
  const expiresAt = new Date(createdAt.getTime() + lifeMs);
  const pause = (record.approvals.at(-1)?.pause ?? 0) + 1;
  for (const { call, preview, inputSchema } of questions) {
    const { id } = record.put('approvals', {
      id: newId(),
      sessionId,
      runId,
      tenantId,
      userId,
      toolCallId: call.id,
      position: record.approvals.length,
      pause,
      status: 'PENDING',
      preview,
      inputSchema,
      createdAt,
      expiresAt,
      editedArgs: null,
      reason: null,
      decider: null,
      decidedAt: null,
    });
    updateCall(record, call, { approvalId: id });
  }
  emitStepFinished(record);
  emitRunFinished(record, { type: 'interrupt', interrupts: pendingApprovals(record).map(toInterrupt) });
  record.update({ status: 'AWAITING_APPROVAL', pauseEndsAt: expiresAt });
}

export function toInterrupt({ id, toolCallId, preview, inputSchema, expiresAt }: Approval): Interrupt {
  return {
    id,
    reason: 'tool_call',
    toolCallId,
    message: preview.text,
    responseSchema: {
      type: 'object',
      properties: { approved: { type: 'boolean' }, editedArgs: inputSchema, reason: { type: 'string' } },
      required: ['approved'],
    },
    expiresAt: expiresAt.toISOString(),
    metadata: { preview },
  };
}

/** What the user approved is no longer what would happen. */
export function askAgain(record: RunRecord, call: ToolCall): void {
  const asked = record.approvals.filter(({ toolCallId }) => toolCallId === call.id).length;
  if (asked < MAX_QUESTIONS_FOR_A_CALL)
    updateCall(record, call, { status: 'PENDING', approvalId: null, startedAt: null });
  else endCall(record, call, failed(`Not done: what it would do changed after each of ${asked} approvals.`));
}

/** The last decision of a pause puts the run back in the queue. A repeat of a decision changes nothing. */
export function decide(record: RunRecord, { approvalId, approve, reason, edit }: Decision, decider: Caller): void {
  const approval = record.approvals.find(({ id }) => id === approvalId);
  if (!approval) throw notFound('approval of this run', approvalId);
  const status = approve ? 'APPROVED' : 'REJECTED';
  const editedArgs = edit?.args ?? null;
  if (approval.status === status && isDeepStrictEqual(approval.editedArgs, editedArgs)) return;
  if (approval.status !== 'PENDING' || approval.expiresAt <= new Date()) throw closed(approval);

  const call = record.calls.find(({ id }) => id === approval.toolCallId);
  if (edit && call)
    updateCall(record, call, { args: edit.canonical ?? edit.args, proposedArgs: call.proposedArgs ?? call.args });
  closeApproval(record, {
    ...approval,
    status,
    editedArgs,
    reason,
    decider,
    preview: edit?.preview ?? approval.preview,
  });
  if (pendingApprovals(record).length === 0) requeue(record);
}

export function closePendingApprovals(record: RunRecord, status: 'EXPIRED' | 'CANCELLED'): void {
  for (const approval of pendingApprovals(record)) closeApproval(record, { ...approval, status });
}

function closeApproval(record: RunRecord, approval: Approval): void {
  record.put('approvals', { ...approval, decidedAt: new Date() });
  record.emit({ type: 'CUSTOM', name: 'ApprovalDecided', value: { approvalId: approval.id, status: approval.status } });
}

function closed({ id, status }: Approval): TercetError {
  const state = status === 'PENDING' ? 'expired' : status.toLowerCase();
  return new TercetError(
    'APPROVAL_CLOSED',
    `The approval "${id}" is already ${state}. Send a new message to ask again.`,
  );
}
