import type { Schema, StageName } from '../../platform/index.js';
import type { DelegatedCall } from '../entities/approval.entity.js';
import type { Message } from '../entities/message.entity.js';
import type { Source } from '../entities/passage.js';
import type { StoredCard, StoredProgress } from '../entities/tool-call.entity.js';

export interface Interrupt {
  /** The approval's id. */
  id: string;
  reason: 'tool_call';
  toolCallId: string;
  message: string;
  responseSchema: Record<string, unknown>;
  expiresAt: string;
  /** `toolCall` is set for a call that a child run made, which is in no earlier event of this log. */
  metadata: {
    preview: StoredCard;
    toolCall?: Pick<DelegatedCall, 'agent' | 'name' | 'args'>;
    mayStand?: true;
    afterUntrusted?: string[];
  };
}

export type Outcome =
  | { type: 'success'; pendingToolCallIds?: string[] }
  | { type: 'interrupt'; interrupts: Interrupt[] }
  | { type: 'cancelled' };

export interface ModelUsage {
  model: string;
  inputTokens?: number;
  outputTokens?: number;
}

export interface MessageMetadata {
  truncated?: true;
  sources?: Source[];
}

/** Nothing if there is nothing to say. */
export function metadataOf({
  truncated,
  sources,
}: Partial<Pick<Message, 'truncated' | 'sources'>>): MessageMetadata | undefined {
  return truncated || sources ? { ...(truncated && { truncated }), ...(sources && { sources }) } : undefined;
}

/** An AG-UI 1.0 event, less its timestamp. It is stored as it is, so a change here is a change of format. */
export type EventBody =
  | { type: 'RUN_STARTED'; threadId: string; runId: string; protocolVersion: '1.0' }
  | { type: 'RUN_FINISHED'; threadId: string; runId: string; outcome: Outcome; usage?: ModelUsage[] }
  | { type: 'RUN_ERROR'; code: string; message: string }
  | { type: 'STEP_STARTED' | 'STEP_FINISHED'; stepName: StageName }
  | { type: 'TEXT_MESSAGE_START'; messageId: string; role: 'assistant' }
  | { type: 'TEXT_MESSAGE_CONTENT'; messageId: string; delta: string }
  | { type: 'TEXT_MESSAGE_END'; messageId: string; metadata?: { discarded?: true } & MessageMetadata }
  | { type: 'TOOL_CALL_START'; toolCallId: string; toolCallName: string; parentMessageId: string }
  | { type: 'TOOL_CALL_ARGS'; toolCallId: string; delta: string }
  | { type: 'TOOL_CALL_END'; toolCallId: string }
  | {
      type: 'TOOL_CALL_RESULT';
      messageId: string;
      toolCallId: string;
      role: 'tool';
      /** The card, as JSON. */
      content: string;
      metadata: { status: Schema.ToolCallStatus };
    }
  | { type: 'ACTIVITY_SNAPSHOT'; messageId: string; activityType: 'todos'; content: { todos: Schema.Todo[] } }
  | {
      type: 'ACTIVITY_SNAPSHOT';
      messageId: string;
      activityType: 'progress';
      content: StoredProgress & { toolCallId: string };
    }
  | {
      type: 'CUSTOM';
      name: 'RunQueued';
      value: { messageId: string; requestId?: string; trigger?: Schema.RunTrigger; replacedRunIds?: string[] };
    }
  | { type: 'CUSTOM'; name: 'ApprovalDecided'; value: { approvalId: string; status: Schema.ApprovalStatus } }
  | {
      type: 'CUSTOM';
      name: 'CardUpdated';
      value: { toolCallId: string; card: StoredCard; status?: Schema.ToolCallStatus };
    };

export interface LoggedEvent {
  seq: number;
  runId: string;
  at: Date;
  body: EventBody;
}

export type AgUiEvent = EventBody & { timestamp: number };

export function toAgUi({ body, at }: LoggedEvent): AgUiEvent {
  return { ...body, timestamp: at.getTime() };
}

/** Whether the segment ended in order to wait for an approval or a client tool. */
export function isPause(outcome: Outcome): boolean {
  return outcome.type === 'interrupt' || (outcome.type === 'success' && outcome.pendingToolCallIds !== undefined);
}

export function endsRun(body: EventBody): boolean {
  return body.type === 'RUN_ERROR' || (body.type === 'RUN_FINISHED' && !isPause(body.outcome));
}

/** Gives each body its place, the last of them at `lastSeq`. */
export function numbered(bodies: EventBody[], runId: string, at: Date, lastSeq: number): LoggedEvent[] {
  return bodies.map((body, index) => ({ seq: lastSeq - bodies.length + index + 1, runId, at, body }));
}

/** A run's list of todos, and a call's progress and result, are messages to an AG-UI client, and need ids of their own. */
export const todosMessageId = (runId: string): string => `${runId}:todos`;
export const progressMessageId = (toolCallId: string): string => `${toolCallId}:progress`;
export const resultMessageId = (toolCallId: string): string => `${toolCallId}:result`;
