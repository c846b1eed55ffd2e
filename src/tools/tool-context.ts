import type { EntityManager } from 'typeorm';
import type { Caller } from '../auth/index.js';

export type Effect = 'read' | 'database' | 'external';

export interface Progress {
  /** Cut to 500 characters. */
  text?: string | undefined;
  /** From 0 to 1. */
  fraction?: number | undefined;
}

export interface ToolContext {
  /** The requester, as `identify` last gave them. */
  caller: Caller;
  /** Set once the call is approved. With a standing approval it is the requester. */
  approvedBy?: Caller;
  /** Whether the session has read text that outsiders wrote, which may have led the model to this call. */
  untrusted: boolean;
  sessionId: string;
  /** In a delegated run, whose own session is hidden: the session that the user sees. */
  rootSessionId?: string;
  runId: string;
  toolCallId: string;
  timeZone: string;
  locale: string;
  /** The `context` of the message, as the client sent it. The user can make it say anything. */
  clientContext?: unknown;
  /** Aborted at the timeout, on a cancel, and when this worker has lost the run. */
  signal: AbortSignal;
  /** Shows the user how far `execute` has got. Call it as often as you like: it never throws, and at most one a second is sent. */
  progress: (progress: Progress) => void;
  /** In the `execute` of a `callback` tool: where `{ result }` or `{ error }` is to be posted. Keep it secret. */
  callbackUrl?: string;
  /** The same each time that this call is tried. */
  idempotencyKey: string;
  /**
   * What a `database` tool writes through it commits with the result. A `read` tool, a preview and an approval rule may only
   * read. An `external` tool's `execute` has none.
   */
  db?: EntityManager;
}

export type ContextWithDb = ToolContext & { db: EntityManager };

/** `sentAt` is when the call was last sent. */
export type ReconcileContext = ContextWithDb & { sentAt: Date };
