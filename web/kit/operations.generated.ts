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

export type DocumentStatus =
  | 'FAILED'
  | 'INDEXING'
  | 'READY';

export type Rating =
  | 'DOWN'
  | 'UP';

export type RunFilter = {
  agent?: string | null | undefined;
  from?: string | null | undefined;
  rating?: Rating | null | undefined;
  statuses?: Array<RunStatus> | null | undefined;
  tenantId?: string | null | undefined;
  to?: string | null | undefined;
  triggers?: Array<RunTrigger> | null | undefined;
  userId?: string | null | undefined;
};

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

export type Stage =
  | 'EXECUTION'
  | 'INTENT'
  | 'ORGANIZATION';

export type ToolCallStatus =
  | 'DEFERRED'
  | 'FAILED'
  | 'NOT_RUN'
  | 'OUTCOME_UNKNOWN'
  | 'PENDING'
  | 'RUNNING'
  | 'SUCCEEDED';

export type UsageGroup =
  | 'AGENT'
  | 'DAY'
  | 'MODEL'
  | 'TENANT'
  | 'USER';

export type ViewerQueryVariables = Exact<{ [key: string]: never; }>;


export type ViewerQuery = { viewer: { userId: string, tenantId: string | null, admin: boolean } };

export type AttachmentLimitsQueryVariables = Exact<{ [key: string]: never; }>;


export type AttachmentLimitsQuery = { attachmentLimits: { messageAttachments: number, imageBytes: number, audioBytes: number, documentBytes: number } };

export type StagesQueryVariables = Exact<{ [key: string]: never; }>;


export type StagesQuery = { stages: Array<{ enabled: boolean, model: string }> };

export type PayloadQueryVariables = Exact<{
  runId: string;
}>;


export type PayloadQuery = { run: { toolCalls: Array<{ id: string, payload: { url: string } | null }> } | null };

export type ChildCallsQueryVariables = Exact<{
  runId: string;
}>;


export type ChildCallsQuery = { run: { toolCalls: Array<{ id: string, childRun: { id: string, toolCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus, card: { type: string, version: string, data: unknown, text: string, actions: Array<{ key: string, label: string, url: string | null }>, images: Array<{ id: string, name: string | null, mimeType: string, size: number, url: string }> } | null }> } | null }> } | null };

export type RunRowFragment = { id: string, agent: string, status: RunStatus, replaced: boolean, rating: Rating | null, userId: string, tenantId: string | null, createdAt: string, finishedAt: string | null, input: { text: string }, usage: Array<{ inputTokens: number | null, outputTokens: number | null }> };

export type RunsQueryVariables = Exact<{
  filter?: RunFilter | null | undefined;
  after?: string | null | undefined;
}>;


export type RunsQuery = { adminRuns: { nodes: Array<{ id: string, agent: string, status: RunStatus, replaced: boolean, rating: Rating | null, userId: string, tenantId: string | null, createdAt: string, finishedAt: string | null, input: { text: string }, usage: Array<{ inputTokens: number | null, outputTokens: number | null }> }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type PendingApprovalsQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type PendingApprovalsQuery = { page: { nodes: Array<{ id: string, runId: string, toolName: string, expiresAt: string, preview: { text: string }, toolCall: { run: { userId: string, tenantId: string | null } } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type UnknownOutcomesQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type UnknownOutcomesQuery = { page: { nodes: Array<{ id: string, name: string, run: { id: string, userId: string, tenantId: string | null, createdAt: string } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

type Entry_ApprovalEntry_Fragment = { __typename: 'ApprovalEntry', reason: string | null, startedAt: string, durationMs: number | null, approval: { status: ApprovalStatus, decidedBy: string | null, preview: { text: string } } };

type Entry_CancelEntry_Fragment = { __typename: 'CancelEntry', cancelledBy: string | null, startedAt: string, durationMs: number | null };

type Entry_ErrorEntry_Fragment = { __typename: 'ErrorEntry', code: string, message: string, startedAt: string, durationMs: number | null };

type Entry_ModelCallEntry_Fragment = { __typename: 'ModelCallEntry', stage: Stage, model: string, firstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, startedAt: string, durationMs: number | null };

type Entry_StageEntry_Fragment = { __typename: 'StageEntry', stage: Stage, startedAt: string, durationMs: number | null };

type Entry_ToolCallEntry_Fragment = { __typename: 'ToolCallEntry', proposedArgs: unknown, startedAt: string, durationMs: number | null, toolCall: { name: string, args: unknown, status: ToolCallStatus, card: { data: unknown } | null, childRun: { id: string, agent: string } | null } };

export type EntryFragment =
  | Entry_ApprovalEntry_Fragment
  | Entry_CancelEntry_Fragment
  | Entry_ErrorEntry_Fragment
  | Entry_ModelCallEntry_Fragment
  | Entry_StageEntry_Fragment
  | Entry_ToolCallEntry_Fragment
;

export type RunDetailQueryVariables = Exact<{
  id: string;
}>;


export type RunDetailQuery = { run: { ratingComment: string | null, id: string, agent: string, status: RunStatus, replaced: boolean, rating: Rating | null, userId: string, tenantId: string | null, createdAt: string, finishedAt: string | null, toolCalls: Array<{ id: string, name: string, args: unknown, status: ToolCallStatus }>, parent: { id: string, agent: string } | null, answer: { text: string } | null, input: { text: string }, usage: Array<{ inputTokens: number | null, outputTokens: number | null }> } | null, adminTimeline: Array<
    | { __typename: 'ApprovalEntry', reason: string | null, startedAt: string, durationMs: number | null, approval: { status: ApprovalStatus, decidedBy: string | null, preview: { text: string } } }
    | { __typename: 'CancelEntry', cancelledBy: string | null, startedAt: string, durationMs: number | null }
    | { __typename: 'ErrorEntry', code: string, message: string, startedAt: string, durationMs: number | null }
    | { __typename: 'ModelCallEntry', stage: Stage, model: string, firstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, startedAt: string, durationMs: number | null }
    | { __typename: 'StageEntry', stage: Stage, startedAt: string, durationMs: number | null }
    | { __typename: 'ToolCallEntry', proposedArgs: unknown, startedAt: string, durationMs: number | null, toolCall: { name: string, args: unknown, status: ToolCallStatus, card: { data: unknown } | null, childRun: { id: string, agent: string } | null } }
  > | null };

export type ChildTimelineQueryVariables = Exact<{
  id: string;
}>;


export type ChildTimelineQuery = { adminTimeline: Array<
    | { __typename: 'ApprovalEntry', reason: string | null, startedAt: string, durationMs: number | null, approval: { status: ApprovalStatus, decidedBy: string | null, preview: { text: string } } }
    | { __typename: 'CancelEntry', cancelledBy: string | null, startedAt: string, durationMs: number | null }
    | { __typename: 'ErrorEntry', code: string, message: string, startedAt: string, durationMs: number | null }
    | { __typename: 'ModelCallEntry', stage: Stage, model: string, firstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, startedAt: string, durationMs: number | null }
    | { __typename: 'StageEntry', stage: Stage, startedAt: string, durationMs: number | null }
    | { __typename: 'ToolCallEntry', proposedArgs: unknown, startedAt: string, durationMs: number | null, toolCall: { name: string, args: unknown, status: ToolCallStatus, card: { data: unknown } | null, childRun: { id: string, agent: string } | null } }
  > | null };

export type UsageRowFragment = { day: string | null, tenantId: string | null, userId: string | null, agent: string | null, model: string | null, requests: number, estimatedRequests: number, inputTokens: number, outputTokens: number, cost: number };

export type UsageQueryVariables = Exact<{
  from: string;
  group: UsageGroup;
}>;


export type UsageQuery = { usage: Array<{ day: string | null, tenantId: string | null, userId: string | null, agent: string | null, model: string | null, requests: number, estimatedRequests: number, inputTokens: number, outputTokens: number, cost: number }> };

export type AuditLogQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type AuditLogQuery = { auditLog: { nodes: Array<{ id: string, at: string, actor: string | null, action: string, userId: string | null, tenantId: string | null, toolName: string | null, runId: string | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type ResolveOutcomeMutationVariables = Exact<{
  id: string;
  happened: boolean;
  note?: string | null | undefined;
}>;


export type ResolveOutcomeMutation = { resolveOutcome: { id: string } };

export type DocumentTextQueryVariables = Exact<{
  id: string;
  from: number;
}>;


export type DocumentTextQuery = { document: { id: string, title: string, url: string | null, status: DocumentStatus, error: string | null, passages: Array<{ position: number, page: number | null, sheet: string | null, text: string }> } | null };

export type ScenarioQueryVariables = Exact<{
  runId: string;
}>;


export type ScenarioQuery = { adminScenario: string };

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
export const RunRowFragmentDoc = new TypedDocumentString(`
    fragment RunRow on Run {
  id
  agent
  status
  replaced
  rating
  userId
  tenantId
  createdAt
  finishedAt
  input {
    text
  }
  usage {
    inputTokens
    outputTokens
  }
}
    `, {"fragmentName":"RunRow"}) as unknown as TypedDocumentString<RunRowFragment, unknown>;
export const EntryFragmentDoc = new TypedDocumentString(`
    fragment Entry on TimelineEntry {
  __typename
  startedAt
  durationMs
  ... on StageEntry {
    stage
  }
  ... on ModelCallEntry {
    stage
    model
    firstTokenMs
    inputTokens
    outputTokens
  }
  ... on ToolCallEntry {
    proposedArgs
    toolCall {
      name
      args
      status
      card {
        data
      }
      childRun {
        id
        agent
      }
    }
  }
  ... on ApprovalEntry {
    reason
    approval {
      status
      decidedBy
      preview {
        text
      }
    }
  }
  ... on CancelEntry {
    cancelledBy
  }
  ... on ErrorEntry {
    code
    message
  }
}
    `, {"fragmentName":"Entry"}) as unknown as TypedDocumentString<EntryFragment, unknown>;
export const UsageRowFragmentDoc = new TypedDocumentString(`
    fragment UsageRow on UsageRow {
  day
  tenantId
  userId
  agent
  model
  requests
  estimatedRequests
  inputTokens
  outputTokens
  cost
}
    `, {"fragmentName":"UsageRow"}) as unknown as TypedDocumentString<UsageRowFragment, unknown>;
export const ViewerDocument = new TypedDocumentString(`
    query Viewer {
  viewer {
    userId
    tenantId
    admin
  }
}
    `) as unknown as TypedDocumentString<ViewerQuery, ViewerQueryVariables>;
export const AttachmentLimitsDocument = new TypedDocumentString(`
    query AttachmentLimits {
  attachmentLimits {
    messageAttachments
    imageBytes
    audioBytes
    documentBytes
  }
}
    `) as unknown as TypedDocumentString<AttachmentLimitsQuery, AttachmentLimitsQueryVariables>;
export const StagesDocument = new TypedDocumentString(`
    query Stages {
  stages {
    enabled
    model
  }
}
    `) as unknown as TypedDocumentString<StagesQuery, StagesQueryVariables>;
export const PayloadDocument = new TypedDocumentString(`
    query Payload($runId: ID!) {
  run(id: $runId) {
    toolCalls {
      id
      payload {
        url
      }
    }
  }
}
    `) as unknown as TypedDocumentString<PayloadQuery, PayloadQueryVariables>;
export const ChildCallsDocument = new TypedDocumentString(`
    query ChildCalls($runId: ID!) {
  run(id: $runId) {
    toolCalls {
      id
      childRun {
        id
        toolCalls {
          id
          name
          args
          status
          card {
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
              id
              name
              mimeType
              size
              url
            }
          }
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<ChildCallsQuery, ChildCallsQueryVariables>;
export const RunsDocument = new TypedDocumentString(`
    query Runs($filter: RunFilter, $after: String) {
  adminRuns(filter: $filter, first: 30, after: $after) {
    nodes {
      ...RunRow
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    fragment RunRow on Run {
  id
  agent
  status
  replaced
  rating
  userId
  tenantId
  createdAt
  finishedAt
  input {
    text
  }
  usage {
    inputTokens
    outputTokens
  }
}`) as unknown as TypedDocumentString<RunsQuery, RunsQueryVariables>;
export const PendingApprovalsDocument = new TypedDocumentString(`
    query PendingApprovals($after: String) {
  page: adminPendingApprovals(first: 20, after: $after) {
    nodes {
      id
      runId
      toolName
      expiresAt
      preview {
        text
      }
      toolCall {
        run {
          userId
          tenantId
        }
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `) as unknown as TypedDocumentString<PendingApprovalsQuery, PendingApprovalsQueryVariables>;
export const UnknownOutcomesDocument = new TypedDocumentString(`
    query UnknownOutcomes($after: String) {
  page: adminUnknownOutcomes(first: 20, after: $after) {
    nodes {
      id
      name
      run {
        id
        userId
        tenantId
        createdAt
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `) as unknown as TypedDocumentString<UnknownOutcomesQuery, UnknownOutcomesQueryVariables>;
export const RunDetailDocument = new TypedDocumentString(`
    query RunDetail($id: ID!) {
  run(id: $id) {
    toolCalls {
      id
      name
      args
      status
    }
    ...RunRow
    ratingComment
    parent {
      id
      agent
    }
    answer {
      text
    }
  }
  adminTimeline(runId: $id) {
    ...Entry
  }
}
    fragment RunRow on Run {
  id
  agent
  status
  replaced
  rating
  userId
  tenantId
  createdAt
  finishedAt
  input {
    text
  }
  usage {
    inputTokens
    outputTokens
  }
}
fragment Entry on TimelineEntry {
  __typename
  startedAt
  durationMs
  ... on StageEntry {
    stage
  }
  ... on ModelCallEntry {
    stage
    model
    firstTokenMs
    inputTokens
    outputTokens
  }
  ... on ToolCallEntry {
    proposedArgs
    toolCall {
      name
      args
      status
      card {
        data
      }
      childRun {
        id
        agent
      }
    }
  }
  ... on ApprovalEntry {
    reason
    approval {
      status
      decidedBy
      preview {
        text
      }
    }
  }
  ... on CancelEntry {
    cancelledBy
  }
  ... on ErrorEntry {
    code
    message
  }
}`) as unknown as TypedDocumentString<RunDetailQuery, RunDetailQueryVariables>;
export const ChildTimelineDocument = new TypedDocumentString(`
    query ChildTimeline($id: ID!) {
  adminTimeline(runId: $id) {
    ...Entry
  }
}
    fragment Entry on TimelineEntry {
  __typename
  startedAt
  durationMs
  ... on StageEntry {
    stage
  }
  ... on ModelCallEntry {
    stage
    model
    firstTokenMs
    inputTokens
    outputTokens
  }
  ... on ToolCallEntry {
    proposedArgs
    toolCall {
      name
      args
      status
      card {
        data
      }
      childRun {
        id
        agent
      }
    }
  }
  ... on ApprovalEntry {
    reason
    approval {
      status
      decidedBy
      preview {
        text
      }
    }
  }
  ... on CancelEntry {
    cancelledBy
  }
  ... on ErrorEntry {
    code
    message
  }
}`) as unknown as TypedDocumentString<ChildTimelineQuery, ChildTimelineQueryVariables>;
export const UsageDocument = new TypedDocumentString(`
    query Usage($from: DateTime!, $group: UsageGroup!) {
  usage(from: $from, groupBy: [DAY, $group]) {
    ...UsageRow
  }
}
    fragment UsageRow on UsageRow {
  day
  tenantId
  userId
  agent
  model
  requests
  estimatedRequests
  inputTokens
  outputTokens
  cost
}`) as unknown as TypedDocumentString<UsageQuery, UsageQueryVariables>;
export const AuditLogDocument = new TypedDocumentString(`
    query AuditLog($after: String) {
  auditLog(first: 30, after: $after) {
    nodes {
      id
      at
      actor
      action
      userId
      tenantId
      toolName
      runId
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `) as unknown as TypedDocumentString<AuditLogQuery, AuditLogQueryVariables>;
export const ResolveOutcomeDocument = new TypedDocumentString(`
    mutation ResolveOutcome($id: ID!, $happened: Boolean!, $note: String) {
  resolveOutcome(toolCallId: $id, happened: $happened, note: $note) {
    id
  }
}
    `) as unknown as TypedDocumentString<ResolveOutcomeMutation, ResolveOutcomeMutationVariables>;
export const DocumentTextDocument = new TypedDocumentString(`
    query DocumentText($id: ID!, $from: Int!) {
  document(id: $id) {
    id
    title
    url
    status
    error
    passages(from: $from, first: 21) {
      position
      page
      sheet
      text
    }
  }
}
    `) as unknown as TypedDocumentString<DocumentTextQuery, DocumentTextQueryVariables>;
export const ScenarioDocument = new TypedDocumentString(`
    query Scenario($runId: ID!) {
  adminScenario(runId: $runId)
}
    `) as unknown as TypedDocumentString<ScenarioQuery, ScenarioQueryVariables>;