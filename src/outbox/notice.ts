import type { Approvers } from '../auth/index.js';
import type { Schema } from '../platform/index.js';

export const NOTIFICATION_TYPES = [
  'approval.requested',
  'approval.closed',
  'run.completed',
  'run.failed',
  'call.outcome_unknown',
  'budget.exceeded',
  'schedule.paused',
] as const;

export type NotificationType = (typeof NOTIFICATION_TYPES)[number];

/** Ids and states. It holds no word of the conversation, and no argument or result. */
export interface NotificationData {
  userId: string;
  tenantId: string | null;
  /** Null where a budget refused a message, as the two sessions then are, and for a schedule. */
  runId: string | null;
  sessionId: string | null;
  /** The session that the user sees. A child run's own is hidden. */
  rootSessionId: string | null;
  agent: string;
  trigger: Schema.RunTrigger;
  approvalId?: string;
  scheduleId?: string;
  toolCallId?: string;
  toolName?: string;
  /** Null where the requester is asked. */
  approvers?: Approvers | null;
  expiresAt?: string;
  status?: Schema.ApprovalStatus;
  decidedBy?: string | null;
  /** Of the run's error. */
  code?: string;
}

/** What a team's handler or webhook is given. */
export interface Notification {
  /** The same each time that it is delivered. */
  id: string;
  type: NotificationType;
  /** When it happened, in ISO 8601. */
  timestamp: string;
  data: NotificationData;
}

/** What Tercet tells itself. */
export interface OwnNotices {
  /** To a parent: a child that it waits for has paused, been answered or ended. */
  'children.changed': { runId: string };
  /** From an ended child that no run waits for: a task, or one whose unknown outcome was settled. */
  'child.ended': { runId: string };
  'schedule.run_failed': { runId: string; sessionId: string };
  'title.due': { runId: string };
  'call.reconcile': { runId: string; toolCallId: string };
}

/** Written in the same statement as the change that it announces, once for each receiver that takes it. */
export type Notice =
  | { type: NotificationType; data: NotificationData }
  | { [Type in keyof OwnNotices]: { type: Type; data: OwnNotices[Type] } }[keyof OwnNotices];

/** A notice on its way to one receiver. */
export type Delivery = Notice & {
  id: string;
  receiver: string;
  createdAt: Date;
  /** Those that have failed. */
  attempts: number;
};
