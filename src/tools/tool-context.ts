import type { EntityManager } from 'typeorm';
import type { Caller } from '../auth/index.js';

export type Effect = 'read' | 'database' | 'external';

export interface ToolContext {
  /** What `identify` returned: for the approver, if there was one. */
  caller: Caller;
  sessionId: string;
  runId: string;
  toolCallId: string;
  timeZone: string;
  locale: string;
  /** Aborted at the timeout, on a cancel, and when this worker has lost the run. */
  signal: AbortSignal;
  /** The same each time that this call is tried. */
  idempotencyKey: string;
  /** For a `database` tool: what is written through it commits with the result. A preview may only read. */
  db?: EntityManager;
}
