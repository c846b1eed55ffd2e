/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type ApprovalStatus =
  | 'APPROVED'
  | 'CANCELLED'
  | 'EXPIRED'
  | 'PENDING'
  | 'REJECTED';

export type BusyPolicy =
  | 'QUEUE'
  | 'REJECT'
  | 'REPLACE';

export type ClientToolInput = {
  description: string;
  name: string;
  parameters?: unknown;
};

export type CreateScheduleInput = {
  agent?: string | null | undefined;
  at?: string | null | undefined;
  cron?: string | null | undefined;
  locale?: string | null | undefined;
  requestId?: string | null | undefined;
  sessionId?: string | null | undefined;
  text: string;
  timeZone?: string | null | undefined;
};

export type DecisionInput = {
  approvalId: string;
  approve: boolean;
  editedArgs?: unknown;
  reason?: string | null | undefined;
  standing?: StandingInput | null | undefined;
};

export type DocumentScope =
  | 'EVERYONE'
  | 'TENANT'
  | 'USER';

export type DocumentStatus =
  | 'FAILED'
  | 'INDEXING'
  | 'READY';

export type MessageRole =
  | 'ASSISTANT'
  | 'SYSTEM'
  | 'USER';

export type PutDocumentInput = {
  attachmentId?: string | null | undefined;
  key: string;
  scope?: DocumentScope | null | undefined;
  text?: string | null | undefined;
  title?: string | null | undefined;
  url?: string | null | undefined;
};

export type Rating =
  | 'DOWN'
  | 'UP';

export type ResumeRunInput = {
  decisions: Array<DecisionInput>;
  runId: string;
};

export type RunOutcome =
  | 'CANCELLED'
  | 'INTERRUPT'
  | 'SUCCESS';

export type RunStatus =
  | 'AWAITING_APPROVAL'
  | 'AWAITING_CALLBACK'
  | 'AWAITING_CLIENT_TOOL'
  | 'CANCELLED'
  | 'COMPLETED'
  | 'FAILED'
  | 'QUEUED'
  | 'RUNNING';

export type RunTrigger =
  | 'DELEGATION'
  | 'MESSAGE'
  | 'SCHEDULE'
  | 'TASK';

export type ScheduleStatus =
  | 'ACTIVE'
  | 'DONE'
  | 'PAUSED';

export type Stage =
  | 'EXECUTION'
  | 'INTENT'
  | 'ORGANIZATION';

export type StandingInput = {
  expiresAt?: string | null | undefined;
  maxAmount?: number | null | undefined;
  maxCalls?: number | null | undefined;
};

export type StartRunInput = {
  agent?: string | null | undefined;
  attachmentIds?: Array<string> | null | undefined;
  clientTools?: Array<ClientToolInput> | null | undefined;
  context?: unknown;
  locale?: string | null | undefined;
  outputSchema?: unknown;
  replaceRunId?: string | null | undefined;
  requestId?: string | null | undefined;
  sessionId?: string | null | undefined;
  text: string;
  timeZone?: string | null | undefined;
  whenBusy?: BusyPolicy;
};

export type TodoStatus =
  | 'COMPLETED'
  | 'FAILED'
  | 'IN_PROGRESS'
  | 'PENDING'
  | 'UNCONFIRMED';

export type ToolCallStatus =
  | 'DEFERRED'
  | 'FAILED'
  | 'NOT_RUN'
  | 'OUTCOME_UNKNOWN'
  | 'PENDING'
  | 'RUNNING'
  | 'SUCCEEDED';

export type CardFragment = { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> };

export type PassageFragment = { mark: number | null, text: string, page: number | null, sheet: string | null, position: number, document: { id: string, key: string, title: string, url: string | null, attached: boolean } };

export type DocumentFragment = { id: string, key: string, title: string, url: string | null, scope: DocumentScope, status: DocumentStatus, error: string | null, mayDelete: boolean, updatedAt: string };

export type AttachmentFragment = { id: string, name: string | null, mimeType: string, size: number, url: string };

export type TodoFragment = { key: string, title: string, status: TodoStatus };

export type ApprovalFragment = { id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } };

export type RunFragment = { id: string, sessionId: string, agent: string, status: RunStatus };

export type StoredCallFragment = { id: string, name: string, args: unknown, status: ToolCallStatus, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null };

export type EarlierCallFragment = { id: string, name: string, args: unknown, status: ToolCallStatus, run: { id: string }, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null };

export type StoredMessageFragment = { id: string, role: MessageRole, text: string, truncated: boolean, sources: Array<{ mark: number | null, text: string, page: number | null, sheet: string | null, position: number, document: { id: string, key: string, title: string, url: string | null, attached: boolean } }>, attachments: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }>, toolCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null }>, run: { id: string, trigger: RunTrigger, status: RunStatus, rating: Rating | null, earlierCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus, run: { id: string }, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null }>, todos: Array<{ key: string, title: string, status: TodoStatus }>, approvals: Array<{ id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } }>, error: { code: string, message: string } | null } };

type AgentEvent_ApprovalDecided_Fragment = { __typename: 'ApprovalDecided', seq: number, runId: string, timestamp: string, approval: { id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } } };

type AgentEvent_CardUpdated_Fragment = { __typename: 'CardUpdated', toolCallId: string, seq: number, runId: string, timestamp: string, newStatus: ToolCallStatus | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } };

type AgentEvent_RunError_Fragment = { __typename: 'RunError', code: string, message: string, seq: number, runId: string, timestamp: string };

type AgentEvent_RunFinished_Fragment = { __typename: 'RunFinished', outcome: RunOutcome, seq: number, runId: string, timestamp: string, approvals: Array<{ id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } }> };

type AgentEvent_RunQueued_Fragment = { __typename: 'RunQueued', requestId: string | null, trigger: RunTrigger, replacedRunIds: Array<string>, seq: number, runId: string, timestamp: string, earlierCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus, run: { id: string }, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null }>, input: { id: string, role: MessageRole, text: string, attachments: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } };

type AgentEvent_RunStarted_Fragment = { __typename: 'RunStarted', seq: number, runId: string, timestamp: string };

type AgentEvent_StepFinished_Fragment = { __typename: 'StepFinished', stage: Stage, seq: number, runId: string, timestamp: string };

type AgentEvent_StepStarted_Fragment = { __typename: 'StepStarted', stage: Stage, seq: number, runId: string, timestamp: string };

type AgentEvent_TextMessageContent_Fragment = { __typename: 'TextMessageContent', messageId: string, delta: string, seq: number, runId: string, timestamp: string };

type AgentEvent_TextMessageEnd_Fragment = { __typename: 'TextMessageEnd', messageId: string, discarded: boolean, truncated: boolean, seq: number, runId: string, timestamp: string, sources: Array<{ mark: number | null, text: string, page: number | null, sheet: string | null, position: number, document: { id: string, key: string, title: string, url: string | null, attached: boolean } }> };

type AgentEvent_TextMessageStart_Fragment = { __typename: 'TextMessageStart', messageId: string, seq: number, runId: string, timestamp: string };

type AgentEvent_TodosChanged_Fragment = { __typename: 'TodosChanged', seq: number, runId: string, timestamp: string, todos: Array<{ key: string, title: string, status: TodoStatus }> };

type AgentEvent_ToolCallArgs_Fragment = { __typename: 'ToolCallArgs', toolCallId: string, delta: string, seq: number, runId: string, timestamp: string };

type AgentEvent_ToolCallEnd_Fragment = { __typename: 'ToolCallEnd', toolCallId: string, seq: number, runId: string, timestamp: string };

type AgentEvent_ToolCallResult_Fragment = { __typename: 'ToolCallResult', toolCallId: string, status: ToolCallStatus, seq: number, runId: string, timestamp: string, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } };

type AgentEvent_ToolCallStart_Fragment = { __typename: 'ToolCallStart', messageId: string, toolCallId: string, name: string, seq: number, runId: string, timestamp: string };

type AgentEvent_ToolProgress_Fragment = { __typename: 'ToolProgress', toolCallId: string, text: string | null, fraction: number | null, seq: number, runId: string, timestamp: string };

export type AgentEventFragment =
  | AgentEvent_ApprovalDecided_Fragment
  | AgentEvent_CardUpdated_Fragment
  | AgentEvent_RunError_Fragment
  | AgentEvent_RunFinished_Fragment
  | AgentEvent_RunQueued_Fragment
  | AgentEvent_RunStarted_Fragment
  | AgentEvent_StepFinished_Fragment
  | AgentEvent_StepStarted_Fragment
  | AgentEvent_TextMessageContent_Fragment
  | AgentEvent_TextMessageEnd_Fragment
  | AgentEvent_TextMessageStart_Fragment
  | AgentEvent_TodosChanged_Fragment
  | AgentEvent_ToolCallArgs_Fragment
  | AgentEvent_ToolCallEnd_Fragment
  | AgentEvent_ToolCallResult_Fragment
  | AgentEvent_ToolCallStart_Fragment
  | AgentEvent_ToolProgress_Fragment
;

export type SessionsQueryVariables = Exact<{
  first?: number;
  after?: string | null | undefined;
}>;


export type SessionsQuery = { sessions: { nodes: Array<{ id: string, title: string, hasNews: boolean, updatedAt: string }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type HistoryQueryVariables = Exact<{
  sessionId: string;
  before?: string | null | undefined;
}>;


export type HistoryQuery = { session: { agent: string, eventCursor: number, messages: { nodes: Array<{ id: string, role: MessageRole, text: string, truncated: boolean, sources: Array<{ mark: number | null, text: string, page: number | null, sheet: string | null, position: number, document: { id: string, key: string, title: string, url: string | null, attached: boolean } }>, attachments: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }>, toolCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null }>, run: { id: string, trigger: RunTrigger, status: RunStatus, rating: Rating | null, earlierCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus, run: { id: string }, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null }>, todos: Array<{ key: string, title: string, status: TodoStatus }>, approvals: Array<{ id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } }>, error: { code: string, message: string } | null } }>, pageInfo: { hasPreviousPage: boolean, startCursor: string | null } } } | null };

export type AgentsQueryVariables = Exact<{ [key: string]: never; }>;


export type AgentsQuery = { agents: Array<{ name: string, description: string | null }> };

export type RunStatusQueryVariables = Exact<{
  runId: string;
}>;


export type RunStatusQuery = { run: { id: string, sessionId: string, agent: string, status: RunStatus } | null };

export type StartRunMutationVariables = Exact<{
  input: StartRunInput;
}>;


export type StartRunMutation = { startRun: { id: string, sessionId: string, agent: string, status: RunStatus } };

export type ResumeRunMutationVariables = Exact<{
  input: ResumeRunInput;
}>;


export type ResumeRunMutation = { resumeRun: { id: string, sessionId: string, agent: string, status: RunStatus } };

export type CancelRunMutationVariables = Exact<{
  runId: string;
}>;


export type CancelRunMutation = { cancelRun: { id: string, sessionId: string, agent: string, status: RunStatus } };

export type RetryRunMutationVariables = Exact<{
  runId: string;
}>;


export type RetryRunMutation = { retryRun: { id: string, sessionId: string, agent: string, status: RunStatus } };

export type RegenerateMutationVariables = Exact<{
  runId: string;
}>;


export type RegenerateMutation = { regenerate: { id: string, sessionId: string, agent: string, status: RunStatus } };

export type RateRunMutationVariables = Exact<{
  runId: string;
  rating?: Rating | null | undefined;
  comment?: string | null | undefined;
}>;


export type RateRunMutation = { rateRun: { id: string } };

export type RenameSessionMutationVariables = Exact<{
  id: string;
  title: string;
}>;


export type RenameSessionMutation = { renameSession: { title: string } };

export type PerformCardActionMutationVariables = Exact<{
  toolCallId: string;
  key: string;
}>;


export type PerformCardActionMutation = { performCardAction: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } };

export type DeleteSessionMutationVariables = Exact<{
  id: string;
}>;


export type DeleteSessionMutation = { deleteSession: boolean };

export type RunEventsSubscriptionVariables = Exact<{
  runId: string;
  after: number;
}>;


export type RunEventsSubscription = { event:
    | { __typename: 'ApprovalDecided', seq: number, runId: string, timestamp: string, approval: { id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } } }
    | { __typename: 'CardUpdated', toolCallId: string, seq: number, runId: string, timestamp: string, newStatus: ToolCallStatus | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } }
    | { __typename: 'RunError', code: string, message: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'RunFinished', outcome: RunOutcome, seq: number, runId: string, timestamp: string, approvals: Array<{ id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } }> }
    | { __typename: 'RunQueued', requestId: string | null, trigger: RunTrigger, replacedRunIds: Array<string>, seq: number, runId: string, timestamp: string, earlierCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus, run: { id: string }, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null }>, input: { id: string, role: MessageRole, text: string, attachments: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } }
    | { __typename: 'RunStarted', seq: number, runId: string, timestamp: string }
    | { __typename: 'StepFinished', stage: Stage, seq: number, runId: string, timestamp: string }
    | { __typename: 'StepStarted', stage: Stage, seq: number, runId: string, timestamp: string }
    | { __typename: 'TextMessageContent', messageId: string, delta: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'TextMessageEnd', messageId: string, discarded: boolean, truncated: boolean, seq: number, runId: string, timestamp: string, sources: Array<{ mark: number | null, text: string, page: number | null, sheet: string | null, position: number, document: { id: string, key: string, title: string, url: string | null, attached: boolean } }> }
    | { __typename: 'TextMessageStart', messageId: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'TodosChanged', seq: number, runId: string, timestamp: string, todos: Array<{ key: string, title: string, status: TodoStatus }> }
    | { __typename: 'ToolCallArgs', toolCallId: string, delta: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'ToolCallEnd', toolCallId: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'ToolCallResult', toolCallId: string, status: ToolCallStatus, seq: number, runId: string, timestamp: string, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } }
    | { __typename: 'ToolCallStart', messageId: string, toolCallId: string, name: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'ToolProgress', toolCallId: string, text: string | null, fraction: number | null, seq: number, runId: string, timestamp: string }
   };

export type SessionEventsSubscriptionVariables = Exact<{
  sessionId: string;
  after: number;
}>;


export type SessionEventsSubscription = { event:
    | { __typename: 'ApprovalDecided', seq: number, runId: string, timestamp: string, approval: { id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } } }
    | { __typename: 'CardUpdated', toolCallId: string, seq: number, runId: string, timestamp: string, newStatus: ToolCallStatus | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } }
    | { __typename: 'RunError', code: string, message: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'RunFinished', outcome: RunOutcome, seq: number, runId: string, timestamp: string, approvals: Array<{ id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } }> }
    | { __typename: 'RunQueued', requestId: string | null, trigger: RunTrigger, replacedRunIds: Array<string>, seq: number, runId: string, timestamp: string, earlierCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus, run: { id: string }, progress: { text: string | null, fraction: number | null } | null, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null }>, input: { id: string, role: MessageRole, text: string, attachments: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } }
    | { __typename: 'RunStarted', seq: number, runId: string, timestamp: string }
    | { __typename: 'StepFinished', stage: Stage, seq: number, runId: string, timestamp: string }
    | { __typename: 'StepStarted', stage: Stage, seq: number, runId: string, timestamp: string }
    | { __typename: 'TextMessageContent', messageId: string, delta: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'TextMessageEnd', messageId: string, discarded: boolean, truncated: boolean, seq: number, runId: string, timestamp: string, sources: Array<{ mark: number | null, text: string, page: number | null, sheet: string | null, position: number, document: { id: string, key: string, title: string, url: string | null, attached: boolean } }> }
    | { __typename: 'TextMessageStart', messageId: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'TodosChanged', seq: number, runId: string, timestamp: string, todos: Array<{ key: string, title: string, status: TodoStatus }> }
    | { __typename: 'ToolCallArgs', toolCallId: string, delta: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'ToolCallEnd', toolCallId: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'ToolCallResult', toolCallId: string, status: ToolCallStatus, seq: number, runId: string, timestamp: string, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } }
    | { __typename: 'ToolCallStart', messageId: string, toolCallId: string, name: string, seq: number, runId: string, timestamp: string }
    | { __typename: 'ToolProgress', toolCallId: string, text: string | null, fraction: number | null, seq: number, runId: string, timestamp: string }
   };

export type ServerConnectionFragment = { server: string, connected: boolean, signInUrl: string | null };

export type ConnectionsQueryVariables = Exact<{ [key: string]: never; }>;


export type ConnectionsQuery = { connections: Array<{ server: string, connected: boolean, signInUrl: string | null }> };

export type DisconnectMutationVariables = Exact<{
  server: string;
}>;


export type DisconnectMutation = { disconnect: boolean };

export type CompleteSignInMutationVariables = Exact<{
  url: string;
}>;


export type CompleteSignInMutation = { completeSignIn: { server: string, connected: boolean, signInUrl: string | null } };

export type ApprovalsToDecideQueryVariables = Exact<{
  first?: number;
  after?: string | null | undefined;
}>;


export type ApprovalsToDecideQuery = { approvalsToDecide: { nodes: Array<{ id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type ApprovalByIdQueryVariables = Exact<{
  id: string;
}>;


export type ApprovalByIdQuery = { approval: { id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } } | null };

export type DecideApprovalMutationVariables = Exact<{
  input: DecisionInput;
}>;


export type DecideApprovalMutation = { decideApproval: { id: string, runId: string, status: ApprovalStatus, toolName: string, requestedBy: string, mayDecide: boolean, editable: Array<string> | null, mayStand: boolean, amount: number | null, afterUntrusted: Array<string>, decidedBy: string | null, inputSchema: unknown, expiresAt: string, approvers: { roles: Array<string>, users: Array<string> } | null, preview: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> }, toolCall: { id: string, name: string, args: unknown } } };

export type StandingApprovalsQueryVariables = Exact<{ [key: string]: never; }>;


export type StandingApprovalsQuery = { standingApprovals: Array<{ id: string, toolName: string, createdAt: string, expiresAt: string | null, maxCalls: number | null, callsUsed: number, maxAmount: number | null, amountUsed: number }> };

export type RevokeStandingApprovalMutationVariables = Exact<{
  id: string;
}>;


export type RevokeStandingApprovalMutation = { revokeStandingApproval: boolean };

export type RunOutputQueryVariables = Exact<{
  runId: string;
}>;


export type RunOutputQuery = { run: { output: unknown } | null };

export type MarkSessionSeenMutationVariables = Exact<{
  id: string;
}>;


export type MarkSessionSeenMutation = { markSessionSeen: boolean };

export type TasksQueryVariables = Exact<{
  first?: number;
  after?: string | null | undefined;
}>;


export type TasksQuery = { tasks: { nodes: Array<{ id: string, rootSessionId: string, status: RunStatus, createdAt: string, toolCalls: Array<{ name: string, args: unknown, progress: { text: string | null, fraction: number | null } | null }> }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type ScheduleFragment = { id: string, sessionId: string, agent: string, text: string, cron: string | null, at: string | null, timeZone: string, status: ScheduleStatus, pausedReason: string | null, nextAt: string | null, lastRun: { id: string, status: RunStatus } | null };

export type SchedulesQueryVariables = Exact<{ [key: string]: never; }>;


export type SchedulesQuery = { schedules: Array<{ id: string, sessionId: string, agent: string, text: string, cron: string | null, at: string | null, timeZone: string, status: ScheduleStatus, pausedReason: string | null, nextAt: string | null, lastRun: { id: string, status: RunStatus } | null }> };

export type CreateScheduleMutationVariables = Exact<{
  input: CreateScheduleInput;
}>;


export type CreateScheduleMutation = { createSchedule: { id: string, sessionId: string, agent: string, text: string, cron: string | null, at: string | null, timeZone: string, status: ScheduleStatus, pausedReason: string | null, nextAt: string | null, lastRun: { id: string, status: RunStatus } | null } };

export type PauseScheduleMutationVariables = Exact<{
  id: string;
}>;


export type PauseScheduleMutation = { pauseSchedule: { id: string, sessionId: string, agent: string, text: string, cron: string | null, at: string | null, timeZone: string, status: ScheduleStatus, pausedReason: string | null, nextAt: string | null, lastRun: { id: string, status: RunStatus } | null } };

export type ResumeScheduleMutationVariables = Exact<{
  id: string;
}>;


export type ResumeScheduleMutation = { resumeSchedule: { id: string, sessionId: string, agent: string, text: string, cron: string | null, at: string | null, timeZone: string, status: ScheduleStatus, pausedReason: string | null, nextAt: string | null, lastRun: { id: string, status: RunStatus } | null } };

export type DeleteScheduleMutationVariables = Exact<{
  id: string;
}>;


export type DeleteScheduleMutation = { deleteSchedule: boolean };

export type DocumentsQueryVariables = Exact<{
  first?: number;
  after?: string | null | undefined;
}>;


export type DocumentsQuery = { documents: { nodes: Array<{ id: string, key: string, title: string, url: string | null, scope: DocumentScope, status: DocumentStatus, error: string | null, mayDelete: boolean, updatedAt: string }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type PutDocumentMutationVariables = Exact<{
  input: PutDocumentInput;
}>;


export type PutDocumentMutation = { putDocument: { id: string, key: string, title: string, url: string | null, scope: DocumentScope, status: DocumentStatus, error: string | null, mayDelete: boolean, updatedAt: string } };

export type DeleteDocumentMutationVariables = Exact<{
  id: string;
}>;


export type DeleteDocumentMutation = { deleteDocument: boolean };

export type SearchKnowledgeQueryVariables = Exact<{
  query: string;
  first?: number;
}>;


export type SearchKnowledgeQuery = { searchKnowledge: Array<{ mark: number | null, text: string, page: number | null, sheet: string | null, position: number, document: { id: string, key: string, title: string, url: string | null, attached: boolean } }> };

export type SearchSessionsQueryVariables = Exact<{
  query: string;
  first?: number;
}>;


export type SearchSessionsQuery = { searchSessions: Array<{ id: string, title: string, agent: string, updatedAt: string, hasNews: boolean }> };

export type MemoriesQueryVariables = Exact<{ [key: string]: never; }>;


export type MemoriesQuery = { memories: Array<{ id: string, fact: string, createdAt: string }> };

export type DeleteMemoryMutationVariables = Exact<{
  id: string;
}>;


export type DeleteMemoryMutation = { deleteMemory: boolean };

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const DocumentFragmentDoc = new TypedDocumentString(`
    fragment Document on Document {
  id
  key
  title
  url
  scope
  status
  error
  mayDelete
  updatedAt
}
    `, {"fragmentName":"Document"}) as unknown as TypedDocumentString<DocumentFragment, unknown>;
export const RunFragmentDoc = new TypedDocumentString(`
    fragment Run on Run {
  id
  sessionId
  agent
  status
}
    `, {"fragmentName":"Run"}) as unknown as TypedDocumentString<RunFragment, unknown>;
export const PassageFragmentDoc = new TypedDocumentString(`
    fragment Passage on Passage {
  mark
  text
  page
  sheet
  position
  document {
    id
    key
    title
    url
    attached
  }
}
    `, {"fragmentName":"Passage"}) as unknown as TypedDocumentString<PassageFragment, unknown>;
export const AttachmentFragmentDoc = new TypedDocumentString(`
    fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
    `, {"fragmentName":"Attachment"}) as unknown as TypedDocumentString<AttachmentFragment, unknown>;
export const CardFragmentDoc = new TypedDocumentString(`
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
    fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}`, {"fragmentName":"Card"}) as unknown as TypedDocumentString<CardFragment, unknown>;
export const StoredCallFragmentDoc = new TypedDocumentString(`
    fragment StoredCall on ToolCall {
  id
  name
  args
  status
  progress {
    text
    fraction
  }
  card {
    ...Card
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}`, {"fragmentName":"StoredCall"}) as unknown as TypedDocumentString<StoredCallFragment, unknown>;
export const EarlierCallFragmentDoc = new TypedDocumentString(`
    fragment EarlierCall on ToolCall {
  ...StoredCall
  run {
    id
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment StoredCall on ToolCall {
  id
  name
  args
  status
  progress {
    text
    fraction
  }
  card {
    ...Card
  }
}`, {"fragmentName":"EarlierCall"}) as unknown as TypedDocumentString<EarlierCallFragment, unknown>;
export const TodoFragmentDoc = new TypedDocumentString(`
    fragment Todo on Todo {
  key
  title
  status
}
    `, {"fragmentName":"Todo"}) as unknown as TypedDocumentString<TodoFragment, unknown>;
export const ApprovalFragmentDoc = new TypedDocumentString(`
    fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}`, {"fragmentName":"Approval"}) as unknown as TypedDocumentString<ApprovalFragment, unknown>;
export const StoredMessageFragmentDoc = new TypedDocumentString(`
    fragment StoredMessage on Message {
  id
  role
  text
  truncated
  sources {
    ...Passage
  }
  attachments {
    ...Attachment
  }
  toolCalls {
    ...StoredCall
  }
  run {
    id
    trigger
    status
    rating
    earlierCalls {
      ...EarlierCall
    }
    todos {
      ...Todo
    }
    approvals {
      ...Approval
    }
    error {
      code
      message
    }
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Passage on Passage {
  mark
  text
  page
  sheet
  position
  document {
    id
    key
    title
    url
    attached
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment Todo on Todo {
  key
  title
  status
}
fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}
fragment StoredCall on ToolCall {
  id
  name
  args
  status
  progress {
    text
    fraction
  }
  card {
    ...Card
  }
}
fragment EarlierCall on ToolCall {
  ...StoredCall
  run {
    id
  }
}`, {"fragmentName":"StoredMessage"}) as unknown as TypedDocumentString<StoredMessageFragment, unknown>;
export const AgentEventFragmentDoc = new TypedDocumentString(`
    fragment AgentEvent on AgentEvent {
  __typename
  seq
  runId
  timestamp
  ... on RunQueued {
    requestId
    trigger
    replacedRunIds
    earlierCalls {
      ...EarlierCall
    }
    input {
      id
      role
      text
      attachments {
        ...Attachment
      }
    }
  }
  ... on StepStarted {
    stage
  }
  ... on StepFinished {
    stage
  }
  ... on TodosChanged {
    todos {
      ...Todo
    }
  }
  ... on TextMessageStart {
    messageId
  }
  ... on TextMessageContent {
    messageId
    delta
  }
  ... on TextMessageEnd {
    messageId
    discarded
    truncated
    sources {
      ...Passage
    }
  }
  ... on ToolCallStart {
    messageId
    toolCallId
    name
  }
  ... on ToolCallArgs {
    toolCallId
    delta
  }
  ... on ToolCallEnd {
    toolCallId
  }
  ... on ToolCallResult {
    toolCallId
    status
    card {
      ...Card
    }
  }
  ... on ToolProgress {
    toolCallId
    text
    fraction
  }
  ... on CardUpdated {
    toolCallId
    newStatus: status
    card {
      ...Card
    }
  }
  ... on ApprovalDecided {
    approval {
      ...Approval
    }
  }
  ... on RunFinished {
    outcome
    approvals {
      ...Approval
    }
  }
  ... on RunError {
    code
    message
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Passage on Passage {
  mark
  text
  page
  sheet
  position
  document {
    id
    key
    title
    url
    attached
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment Todo on Todo {
  key
  title
  status
}
fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}
fragment StoredCall on ToolCall {
  id
  name
  args
  status
  progress {
    text
    fraction
  }
  card {
    ...Card
  }
}
fragment EarlierCall on ToolCall {
  ...StoredCall
  run {
    id
  }
}`, {"fragmentName":"AgentEvent"}) as unknown as TypedDocumentString<AgentEventFragment, unknown>;
export const ServerConnectionFragmentDoc = new TypedDocumentString(`
    fragment ServerConnection on ServerConnection {
  server
  connected
  signInUrl
}
    `, {"fragmentName":"ServerConnection"}) as unknown as TypedDocumentString<ServerConnectionFragment, unknown>;
export const ScheduleFragmentDoc = new TypedDocumentString(`
    fragment Schedule on Schedule {
  id
  sessionId
  agent
  text
  cron
  at
  timeZone
  status
  pausedReason
  nextAt
  lastRun {
    id
    status
  }
}
    `, {"fragmentName":"Schedule"}) as unknown as TypedDocumentString<ScheduleFragment, unknown>;
export const SessionsDocument = new TypedDocumentString(`
    query Sessions($first: Int! = 20, $after: String) {
  sessions(first: $first, after: $after) {
    nodes {
      id
      title
      hasNews
      updatedAt
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `) as unknown as TypedDocumentString<SessionsQuery, SessionsQueryVariables>;
export const HistoryDocument = new TypedDocumentString(`
    query History($sessionId: ID!, $before: String) {
  session(id: $sessionId) {
    agent
    eventCursor
    messages(last: 50, before: $before) {
      nodes {
        ...StoredMessage
      }
      pageInfo {
        hasPreviousPage
        startCursor
      }
    }
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Passage on Passage {
  mark
  text
  page
  sheet
  position
  document {
    id
    key
    title
    url
    attached
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment Todo on Todo {
  key
  title
  status
}
fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}
fragment StoredCall on ToolCall {
  id
  name
  args
  status
  progress {
    text
    fraction
  }
  card {
    ...Card
  }
}
fragment EarlierCall on ToolCall {
  ...StoredCall
  run {
    id
  }
}
fragment StoredMessage on Message {
  id
  role
  text
  truncated
  sources {
    ...Passage
  }
  attachments {
    ...Attachment
  }
  toolCalls {
    ...StoredCall
  }
  run {
    id
    trigger
    status
    rating
    earlierCalls {
      ...EarlierCall
    }
    todos {
      ...Todo
    }
    approvals {
      ...Approval
    }
    error {
      code
      message
    }
  }
}`) as unknown as TypedDocumentString<HistoryQuery, HistoryQueryVariables>;
export const AgentsDocument = new TypedDocumentString(`
    query Agents {
  agents {
    name
    description
  }
}
    `) as unknown as TypedDocumentString<AgentsQuery, AgentsQueryVariables>;
export const RunStatusDocument = new TypedDocumentString(`
    query RunStatus($runId: ID!) {
  run(id: $runId) {
    ...Run
  }
}
    fragment Run on Run {
  id
  sessionId
  agent
  status
}`) as unknown as TypedDocumentString<RunStatusQuery, RunStatusQueryVariables>;
export const StartRunDocument = new TypedDocumentString(`
    mutation StartRun($input: StartRunInput!) {
  startRun(input: $input) {
    ...Run
  }
}
    fragment Run on Run {
  id
  sessionId
  agent
  status
}`) as unknown as TypedDocumentString<StartRunMutation, StartRunMutationVariables>;
export const ResumeRunDocument = new TypedDocumentString(`
    mutation ResumeRun($input: ResumeRunInput!) {
  resumeRun(input: $input) {
    ...Run
  }
}
    fragment Run on Run {
  id
  sessionId
  agent
  status
}`) as unknown as TypedDocumentString<ResumeRunMutation, ResumeRunMutationVariables>;
export const CancelRunDocument = new TypedDocumentString(`
    mutation CancelRun($runId: ID!) {
  cancelRun(runId: $runId) {
    ...Run
  }
}
    fragment Run on Run {
  id
  sessionId
  agent
  status
}`) as unknown as TypedDocumentString<CancelRunMutation, CancelRunMutationVariables>;
export const RetryRunDocument = new TypedDocumentString(`
    mutation RetryRun($runId: ID!) {
  retryRun(runId: $runId) {
    ...Run
  }
}
    fragment Run on Run {
  id
  sessionId
  agent
  status
}`) as unknown as TypedDocumentString<RetryRunMutation, RetryRunMutationVariables>;
export const RegenerateDocument = new TypedDocumentString(`
    mutation Regenerate($runId: ID!) {
  regenerate(runId: $runId) {
    ...Run
  }
}
    fragment Run on Run {
  id
  sessionId
  agent
  status
}`) as unknown as TypedDocumentString<RegenerateMutation, RegenerateMutationVariables>;
export const RateRunDocument = new TypedDocumentString(`
    mutation RateRun($runId: ID!, $rating: Rating, $comment: String) {
  rateRun(runId: $runId, rating: $rating, comment: $comment) {
    id
  }
}
    `) as unknown as TypedDocumentString<RateRunMutation, RateRunMutationVariables>;
export const RenameSessionDocument = new TypedDocumentString(`
    mutation RenameSession($id: ID!, $title: String!) {
  renameSession(id: $id, title: $title) {
    title
  }
}
    `) as unknown as TypedDocumentString<RenameSessionMutation, RenameSessionMutationVariables>;
export const PerformCardActionDocument = new TypedDocumentString(`
    mutation PerformCardAction($toolCallId: ID!, $key: String!) {
  performCardAction(toolCallId: $toolCallId, key: $key) {
    ...Card
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}`) as unknown as TypedDocumentString<PerformCardActionMutation, PerformCardActionMutationVariables>;
export const DeleteSessionDocument = new TypedDocumentString(`
    mutation DeleteSession($id: ID!) {
  deleteSession(id: $id)
}
    `) as unknown as TypedDocumentString<DeleteSessionMutation, DeleteSessionMutationVariables>;
export const RunEventsDocument = new TypedDocumentString(`
    subscription RunEvents($runId: ID!, $after: Int!) {
  event: runEvents(runId: $runId, after: $after) {
    ...AgentEvent
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Passage on Passage {
  mark
  text
  page
  sheet
  position
  document {
    id
    key
    title
    url
    attached
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment Todo on Todo {
  key
  title
  status
}
fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}
fragment StoredCall on ToolCall {
  id
  name
  args
  status
  progress {
    text
    fraction
  }
  card {
    ...Card
  }
}
fragment EarlierCall on ToolCall {
  ...StoredCall
  run {
    id
  }
}
fragment AgentEvent on AgentEvent {
  __typename
  seq
  runId
  timestamp
  ... on RunQueued {
    requestId
    trigger
    replacedRunIds
    earlierCalls {
      ...EarlierCall
    }
    input {
      id
      role
      text
      attachments {
        ...Attachment
      }
    }
  }
  ... on StepStarted {
    stage
  }
  ... on StepFinished {
    stage
  }
  ... on TodosChanged {
    todos {
      ...Todo
    }
  }
  ... on TextMessageStart {
    messageId
  }
  ... on TextMessageContent {
    messageId
    delta
  }
  ... on TextMessageEnd {
    messageId
    discarded
    truncated
    sources {
      ...Passage
    }
  }
  ... on ToolCallStart {
    messageId
    toolCallId
    name
  }
  ... on ToolCallArgs {
    toolCallId
    delta
  }
  ... on ToolCallEnd {
    toolCallId
  }
  ... on ToolCallResult {
    toolCallId
    status
    card {
      ...Card
    }
  }
  ... on ToolProgress {
    toolCallId
    text
    fraction
  }
  ... on CardUpdated {
    toolCallId
    newStatus: status
    card {
      ...Card
    }
  }
  ... on ApprovalDecided {
    approval {
      ...Approval
    }
  }
  ... on RunFinished {
    outcome
    approvals {
      ...Approval
    }
  }
  ... on RunError {
    code
    message
  }
}`) as unknown as TypedDocumentString<RunEventsSubscription, RunEventsSubscriptionVariables>;
export const SessionEventsDocument = new TypedDocumentString(`
    subscription SessionEvents($sessionId: ID!, $after: Int!) {
  event: sessionEvents(sessionId: $sessionId, after: $after) {
    ...AgentEvent
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Passage on Passage {
  mark
  text
  page
  sheet
  position
  document {
    id
    key
    title
    url
    attached
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment Todo on Todo {
  key
  title
  status
}
fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}
fragment StoredCall on ToolCall {
  id
  name
  args
  status
  progress {
    text
    fraction
  }
  card {
    ...Card
  }
}
fragment EarlierCall on ToolCall {
  ...StoredCall
  run {
    id
  }
}
fragment AgentEvent on AgentEvent {
  __typename
  seq
  runId
  timestamp
  ... on RunQueued {
    requestId
    trigger
    replacedRunIds
    earlierCalls {
      ...EarlierCall
    }
    input {
      id
      role
      text
      attachments {
        ...Attachment
      }
    }
  }
  ... on StepStarted {
    stage
  }
  ... on StepFinished {
    stage
  }
  ... on TodosChanged {
    todos {
      ...Todo
    }
  }
  ... on TextMessageStart {
    messageId
  }
  ... on TextMessageContent {
    messageId
    delta
  }
  ... on TextMessageEnd {
    messageId
    discarded
    truncated
    sources {
      ...Passage
    }
  }
  ... on ToolCallStart {
    messageId
    toolCallId
    name
  }
  ... on ToolCallArgs {
    toolCallId
    delta
  }
  ... on ToolCallEnd {
    toolCallId
  }
  ... on ToolCallResult {
    toolCallId
    status
    card {
      ...Card
    }
  }
  ... on ToolProgress {
    toolCallId
    text
    fraction
  }
  ... on CardUpdated {
    toolCallId
    newStatus: status
    card {
      ...Card
    }
  }
  ... on ApprovalDecided {
    approval {
      ...Approval
    }
  }
  ... on RunFinished {
    outcome
    approvals {
      ...Approval
    }
  }
  ... on RunError {
    code
    message
  }
}`) as unknown as TypedDocumentString<SessionEventsSubscription, SessionEventsSubscriptionVariables>;
export const ConnectionsDocument = new TypedDocumentString(`
    query Connections {
  connections {
    ...ServerConnection
  }
}
    fragment ServerConnection on ServerConnection {
  server
  connected
  signInUrl
}`) as unknown as TypedDocumentString<ConnectionsQuery, ConnectionsQueryVariables>;
export const DisconnectDocument = new TypedDocumentString(`
    mutation Disconnect($server: String!) {
  disconnect(server: $server)
}
    `) as unknown as TypedDocumentString<DisconnectMutation, DisconnectMutationVariables>;
export const CompleteSignInDocument = new TypedDocumentString(`
    mutation CompleteSignIn($url: String!) {
  completeSignIn(url: $url) {
    ...ServerConnection
  }
}
    fragment ServerConnection on ServerConnection {
  server
  connected
  signInUrl
}`) as unknown as TypedDocumentString<CompleteSignInMutation, CompleteSignInMutationVariables>;
export const ApprovalsToDecideDocument = new TypedDocumentString(`
    query ApprovalsToDecide($first: Int! = 50, $after: String) {
  approvalsToDecide(first: $first, after: $after) {
    nodes {
      ...Approval
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}`) as unknown as TypedDocumentString<ApprovalsToDecideQuery, ApprovalsToDecideQueryVariables>;
export const ApprovalByIdDocument = new TypedDocumentString(`
    query ApprovalById($id: ID!) {
  approval(id: $id) {
    ...Approval
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}`) as unknown as TypedDocumentString<ApprovalByIdQuery, ApprovalByIdQueryVariables>;
export const DecideApprovalDocument = new TypedDocumentString(`
    mutation DecideApproval($input: DecisionInput!) {
  decideApproval(input: $input) {
    ...Approval
  }
}
    fragment Card on Card {
  type
  version
  data
  text
  actions {
    key
    label
    url
  }
  images {
    ...Attachment
  }
}
fragment Attachment on Attachment {
  id
  name
  mimeType
  size
  url
}
fragment Approval on Approval {
  id
  runId
  status
  toolName
  requestedBy
  approvers {
    roles
    users
  }
  mayDecide
  editable
  mayStand
  amount
  afterUntrusted
  decidedBy
  inputSchema
  expiresAt
  preview {
    ...Card
  }
  toolCall {
    id
    name
    args
  }
}`) as unknown as TypedDocumentString<DecideApprovalMutation, DecideApprovalMutationVariables>;
export const StandingApprovalsDocument = new TypedDocumentString(`
    query StandingApprovals {
  standingApprovals {
    id
    toolName
    createdAt
    expiresAt
    maxCalls
    callsUsed
    maxAmount
    amountUsed
  }
}
    `) as unknown as TypedDocumentString<StandingApprovalsQuery, StandingApprovalsQueryVariables>;
export const RevokeStandingApprovalDocument = new TypedDocumentString(`
    mutation RevokeStandingApproval($id: ID!) {
  revokeStandingApproval(id: $id)
}
    `) as unknown as TypedDocumentString<RevokeStandingApprovalMutation, RevokeStandingApprovalMutationVariables>;
export const RunOutputDocument = new TypedDocumentString(`
    query RunOutput($runId: ID!) {
  run(id: $runId) {
    output
  }
}
    `) as unknown as TypedDocumentString<RunOutputQuery, RunOutputQueryVariables>;
export const MarkSessionSeenDocument = new TypedDocumentString(`
    mutation MarkSessionSeen($id: ID!) {
  markSessionSeen(id: $id)
}
    `) as unknown as TypedDocumentString<MarkSessionSeenMutation, MarkSessionSeenMutationVariables>;
export const TasksDocument = new TypedDocumentString(`
    query Tasks($first: Int! = 50, $after: String) {
  tasks(first: $first, after: $after) {
    nodes {
      id
      rootSessionId
      status
      createdAt
      toolCalls {
        name
        args
        progress {
          text
          fraction
        }
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `) as unknown as TypedDocumentString<TasksQuery, TasksQueryVariables>;
export const SchedulesDocument = new TypedDocumentString(`
    query Schedules {
  schedules {
    ...Schedule
  }
}
    fragment Schedule on Schedule {
  id
  sessionId
  agent
  text
  cron
  at
  timeZone
  status
  pausedReason
  nextAt
  lastRun {
    id
    status
  }
}`) as unknown as TypedDocumentString<SchedulesQuery, SchedulesQueryVariables>;
export const CreateScheduleDocument = new TypedDocumentString(`
    mutation CreateSchedule($input: CreateScheduleInput!) {
  createSchedule(input: $input) {
    ...Schedule
  }
}
    fragment Schedule on Schedule {
  id
  sessionId
  agent
  text
  cron
  at
  timeZone
  status
  pausedReason
  nextAt
  lastRun {
    id
    status
  }
}`) as unknown as TypedDocumentString<CreateScheduleMutation, CreateScheduleMutationVariables>;
export const PauseScheduleDocument = new TypedDocumentString(`
    mutation PauseSchedule($id: ID!) {
  pauseSchedule(id: $id) {
    ...Schedule
  }
}
    fragment Schedule on Schedule {
  id
  sessionId
  agent
  text
  cron
  at
  timeZone
  status
  pausedReason
  nextAt
  lastRun {
    id
    status
  }
}`) as unknown as TypedDocumentString<PauseScheduleMutation, PauseScheduleMutationVariables>;
export const ResumeScheduleDocument = new TypedDocumentString(`
    mutation ResumeSchedule($id: ID!) {
  resumeSchedule(id: $id) {
    ...Schedule
  }
}
    fragment Schedule on Schedule {
  id
  sessionId
  agent
  text
  cron
  at
  timeZone
  status
  pausedReason
  nextAt
  lastRun {
    id
    status
  }
}`) as unknown as TypedDocumentString<ResumeScheduleMutation, ResumeScheduleMutationVariables>;
export const DeleteScheduleDocument = new TypedDocumentString(`
    mutation DeleteSchedule($id: ID!) {
  deleteSchedule(id: $id)
}
    `) as unknown as TypedDocumentString<DeleteScheduleMutation, DeleteScheduleMutationVariables>;
export const DocumentsDocument = new TypedDocumentString(`
    query Documents($first: Int! = 50, $after: String) {
  documents(first: $first, after: $after) {
    nodes {
      ...Document
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    fragment Document on Document {
  id
  key
  title
  url
  scope
  status
  error
  mayDelete
  updatedAt
}`) as unknown as TypedDocumentString<DocumentsQuery, DocumentsQueryVariables>;
export const PutDocumentDocument = new TypedDocumentString(`
    mutation PutDocument($input: PutDocumentInput!) {
  putDocument(input: $input) {
    ...Document
  }
}
    fragment Document on Document {
  id
  key
  title
  url
  scope
  status
  error
  mayDelete
  updatedAt
}`) as unknown as TypedDocumentString<PutDocumentMutation, PutDocumentMutationVariables>;
export const DeleteDocumentDocument = new TypedDocumentString(`
    mutation DeleteDocument($id: ID!) {
  deleteDocument(id: $id)
}
    `) as unknown as TypedDocumentString<DeleteDocumentMutation, DeleteDocumentMutationVariables>;
export const SearchKnowledgeDocument = new TypedDocumentString(`
    query SearchKnowledge($query: String!, $first: Int! = 5) {
  searchKnowledge(query: $query, first: $first) {
    ...Passage
  }
}
    fragment Passage on Passage {
  mark
  text
  page
  sheet
  position
  document {
    id
    key
    title
    url
    attached
  }
}`) as unknown as TypedDocumentString<SearchKnowledgeQuery, SearchKnowledgeQueryVariables>;
export const SearchSessionsDocument = new TypedDocumentString(`
    query SearchSessions($query: String!, $first: Int! = 20) {
  searchSessions(query: $query, first: $first) {
    id
    title
    agent
    updatedAt
    hasNews
  }
}
    `) as unknown as TypedDocumentString<SearchSessionsQuery, SearchSessionsQueryVariables>;
export const MemoriesDocument = new TypedDocumentString(`
    query Memories {
  memories {
    id
    fact
    createdAt
  }
}
    `) as unknown as TypedDocumentString<MemoriesQuery, MemoriesQueryVariables>;
export const DeleteMemoryDocument = new TypedDocumentString(`
    mutation DeleteMemory($id: ID!) {
  deleteMemory(id: $id)
}
    `) as unknown as TypedDocumentString<DeleteMemoryMutation, DeleteMemoryMutationVariables>;