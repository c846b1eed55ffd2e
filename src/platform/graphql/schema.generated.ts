export type Maybe<T> = T | null;
export type InputMaybe<T> = Maybe<T>;
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string; }
  String: { input: string; output: string; }
  Boolean: { input: boolean; output: boolean; }
  Int: { input: number; output: number; }
  Float: { input: number; output: number; }
  DateTime: { input: Date; output: Date; }
  JSON: { input: unknown; output: unknown; }
};

export type Agent = {
  description?: Maybe<Scalars['String']['output']>;
  name: Scalars['String']['output'];
};

export type AgentEvent = {
  agui: Scalars['JSON']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
};

export type AnswerClientToolsInput = {
  answers: Array<ClientToolAnswerInput>;
  runId: Scalars['ID']['input'];
};

export type Approval = {
  afterUntrusted: Array<Scalars['String']['output']>;
  amount?: Maybe<Scalars['Float']['output']>;
  approvers?: Maybe<Approvers>;
  createdAt: Scalars['DateTime']['output'];
  decidedAt?: Maybe<Scalars['DateTime']['output']>;
  decidedBy?: Maybe<Scalars['String']['output']>;
  editable?: Maybe<Array<Scalars['String']['output']>>;
  expiresAt: Scalars['DateTime']['output'];
  id: Scalars['ID']['output'];
  inputSchema: Scalars['JSON']['output'];
  mayDecide: Scalars['Boolean']['output'];
  mayStand: Scalars['Boolean']['output'];
  preview: Card;
  requestedBy: Scalars['String']['output'];
  runId: Scalars['ID']['output'];
  sessionId: Scalars['ID']['output'];
  status: ApprovalStatus;
  toolCall: ToolCall;
  toolName: Scalars['String']['output'];
};

export type ApprovalDecided = AgentEvent & {
  agui: Scalars['JSON']['output'];
  approval: Approval;
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
};

export type ApprovalEntry = TimelineEntry & {
  approval: Approval;
  durationMs?: Maybe<Scalars['Int']['output']>;
  reason?: Maybe<Scalars['String']['output']>;
  startedAt: Scalars['DateTime']['output'];
};

export type ApprovalPage = {
  nodes: Array<Approval>;
  pageInfo: PageInfo;
};

export type ApprovalStatus =
  | 'APPROVED'
  | 'CANCELLED'
  | 'EXPIRED'
  | 'PENDING'
  | 'REJECTED';

export type Approvers = {
  roles: Array<Scalars['String']['output']>;
  users: Array<Scalars['String']['output']>;
};

export type Attachment = {
  id: Scalars['ID']['output'];
  mimeType: Scalars['String']['output'];
  name?: Maybe<Scalars['String']['output']>;
  size: Scalars['Int']['output'];
  url: Scalars['String']['output'];
};

export type AttachmentLimits = {
  audioBytes: Scalars['Float']['output'];
  documentBytes: Scalars['Float']['output'];
  imageBytes: Scalars['Float']['output'];
  messageAttachments: Scalars['Int']['output'];
};

export type AuditEntry = {
  action: Scalars['String']['output'];
  actor?: Maybe<Scalars['String']['output']>;
  at: Scalars['DateTime']['output'];
  id: Scalars['ID']['output'];
  runId?: Maybe<Scalars['ID']['output']>;
  tenantId?: Maybe<Scalars['String']['output']>;
  toolCallId?: Maybe<Scalars['ID']['output']>;
  toolName?: Maybe<Scalars['String']['output']>;
  userId?: Maybe<Scalars['String']['output']>;
};

export type AuditPage = {
  nodes: Array<AuditEntry>;
  pageInfo: PageInfo;
};

export type Budget = {
  cost?: Maybe<Scalars['Float']['output']>;
  costUsed: Scalars['Float']['output'];
  exceeded: Scalars['Boolean']['output'];
  per: Scalars['String']['output'];
  resetsAt: Scalars['DateTime']['output'];
  scope: Scalars['String']['output'];
  tokens?: Maybe<Scalars['Float']['output']>;
  tokensUsed: Scalars['Float']['output'];
};

export type BusyPolicy =
  | 'QUEUE'
  | 'REJECT'
  | 'REPLACE';

export type CalendarEvent = {
  allDay: Scalars['Boolean']['output'];
  description?: Maybe<Scalars['String']['output']>;
  endAt: Scalars['DateTime']['output'];
  id: Scalars['ID']['output'];
  location?: Maybe<Scalars['String']['output']>;
  recurrence?: Maybe<Scalars['String']['output']>;
  seriesId?: Maybe<Scalars['ID']['output']>;
  startAt: Scalars['DateTime']['output'];
  timeZone: Scalars['String']['output'];
  title: Scalars['String']['output'];
};

export type CancelEntry = TimelineEntry & {
  cancelledBy?: Maybe<Scalars['String']['output']>;
  durationMs?: Maybe<Scalars['Int']['output']>;
  startedAt: Scalars['DateTime']['output'];
};

export type Card = {
  actions: Array<CardAction>;
  data: Scalars['JSON']['output'];
  images: Array<Attachment>;
  text: Scalars['String']['output'];
  type: Scalars['String']['output'];
  version: Scalars['String']['output'];
};

export type CardAction = {
  key: Scalars['String']['output'];
  label: Scalars['String']['output'];
  url?: Maybe<Scalars['String']['output']>;
};

export type CardUpdated = AgentEvent & {
  agui: Scalars['JSON']['output'];
  card: Card;
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  status?: Maybe<ToolCallStatus>;
  timestamp: Scalars['DateTime']['output'];
  toolCallId: Scalars['ID']['output'];
  type: Scalars['String']['output'];
};

export type ClientToolAnswerInput = {
  error?: InputMaybe<Scalars['String']['input']>;
  result?: InputMaybe<Scalars['JSON']['input']>;
  toolCallId: Scalars['ID']['input'];
};

export type ClientToolInput = {
  description: Scalars['String']['input'];
  name: Scalars['String']['input'];
  parameters?: InputMaybe<Scalars['JSON']['input']>;
};

export type CreateScheduleInput = {
  agent?: InputMaybe<Scalars['String']['input']>;
  at?: InputMaybe<Scalars['DateTime']['input']>;
  cron?: InputMaybe<Scalars['String']['input']>;
  locale?: InputMaybe<Scalars['String']['input']>;
  requestId?: InputMaybe<Scalars['String']['input']>;
  sessionId?: InputMaybe<Scalars['ID']['input']>;
  text: Scalars['String']['input'];
  timeZone?: InputMaybe<Scalars['String']['input']>;
};

export type DecisionInput = {
  approvalId: Scalars['ID']['input'];
  approve: Scalars['Boolean']['input'];
  editedArgs?: InputMaybe<Scalars['JSON']['input']>;
  reason?: InputMaybe<Scalars['String']['input']>;
  standing?: InputMaybe<StandingInput>;
};

export type Delivery = {
  attempts: Scalars['Int']['output'];
  createdAt: Scalars['DateTime']['output'];
  data: Scalars['JSON']['output'];
  error: Scalars['String']['output'];
  id: Scalars['ID']['output'];
  nextAttemptAt?: Maybe<Scalars['DateTime']['output']>;
  receiver: Scalars['String']['output'];
  type: Scalars['String']['output'];
};

export type DeliveryPage = {
  nodes: Array<Delivery>;
  pageInfo: PageInfo;
};

export type Document = {
  error?: Maybe<Scalars['String']['output']>;
  id: Scalars['ID']['output'];
  key: Scalars['String']['output'];
  mayDelete: Scalars['Boolean']['output'];
  passages: Array<Passage>;
  scope: DocumentScope;
  status: DocumentStatus;
  title: Scalars['String']['output'];
  updatedAt: Scalars['DateTime']['output'];
  url?: Maybe<Scalars['String']['output']>;
};


export type DocumentPassagesArgs = {
  first?: Scalars['Int']['input'];
  from?: Scalars['Int']['input'];
};

export type DocumentPage = {
  nodes: Array<Document>;
  pageInfo: PageInfo;
};

export type DocumentScope =
  | 'EVERYONE'
  | 'TENANT'
  | 'USER';

export type DocumentStatus =
  | 'FAILED'
  | 'INDEXING'
  | 'READY';

export type Erasure = {
  calendarEvents: Scalars['Int']['output'];
  sessions: Scalars['Int']['output'];
};

export type ErrorEntry = TimelineEntry & {
  code: Scalars['String']['output'];
  durationMs?: Maybe<Scalars['Int']['output']>;
  message: Scalars['String']['output'];
  startedAt: Scalars['DateTime']['output'];
};

export type Memory = {
  createdAt: Scalars['DateTime']['output'];
  fact: Scalars['String']['output'];
  id: Scalars['ID']['output'];
};

export type Message = {
  attachments: Array<Attachment>;
  createdAt: Scalars['DateTime']['output'];
  id: Scalars['ID']['output'];
  role: MessageRole;
  run: Run;
  sources: Array<Passage>;
  text: Scalars['String']['output'];
  toolCalls: Array<ToolCall>;
  truncated: Scalars['Boolean']['output'];
};

export type MessagePage = {
  nodes: Array<Message>;
  pageInfo: PageInfo;
};

export type MessageRole =
  | 'ASSISTANT'
  | 'SYSTEM'
  | 'USER';

export type ModelCallEntry = TimelineEntry & {
  cachedInputTokens?: Maybe<Scalars['Int']['output']>;
  durationMs?: Maybe<Scalars['Int']['output']>;
  firstTokenMs?: Maybe<Scalars['Int']['output']>;
  inputTokens?: Maybe<Scalars['Int']['output']>;
  model: Scalars['String']['output'];
  outputTokens?: Maybe<Scalars['Int']['output']>;
  reasoningTokens?: Maybe<Scalars['Int']['output']>;
  stage: Stage;
  startedAt: Scalars['DateTime']['output'];
};

export type Mutation = {
  answerClientTools: Run;
  cancelRun: Run;
  completeSignIn: ServerConnection;
  createSchedule: Schedule;
  decideApproval: Approval;
  deleteDocument: Scalars['Boolean']['output'];
  deleteMemory: Scalars['Boolean']['output'];
  deleteSchedule: Scalars['Boolean']['output'];
  deleteSession: Scalars['Boolean']['output'];
  disconnect: Scalars['Boolean']['output'];
  eraseUser: Erasure;
  markSessionSeen: Scalars['Boolean']['output'];
  pauseSchedule: Schedule;
  performCardAction: Card;
  putDocument: Document;
  rateRun: Run;
  redeliver: Scalars['Boolean']['output'];
  regenerate: Run;
  renameSession: Session;
  resolveOutcome: ToolCall;
  resumeRun: Run;
  resumeSchedule: Schedule;
  retryRun: Run;
  revokeStandingApproval: Scalars['Boolean']['output'];
  startRun: Run;
  transcribe: Transcription;
};


export type MutationAnswerClientToolsArgs = {
  input: AnswerClientToolsInput;
};


export type MutationCancelRunArgs = {
  runId: Scalars['ID']['input'];
};


export type MutationCompleteSignInArgs = {
  url: Scalars['String']['input'];
};


export type MutationCreateScheduleArgs = {
  input: CreateScheduleInput;
};


export type MutationDecideApprovalArgs = {
  input: DecisionInput;
};


export type MutationDeleteDocumentArgs = {
  id: Scalars['ID']['input'];
};


export type MutationDeleteMemoryArgs = {
  id: Scalars['ID']['input'];
};


export type MutationDeleteScheduleArgs = {
  id: Scalars['ID']['input'];
};


export type MutationDeleteSessionArgs = {
  id: Scalars['ID']['input'];
};


export type MutationDisconnectArgs = {
  server: Scalars['String']['input'];
};


export type MutationEraseUserArgs = {
  tenantId?: InputMaybe<Scalars['String']['input']>;
  userId: Scalars['String']['input'];
};


export type MutationMarkSessionSeenArgs = {
  id: Scalars['ID']['input'];
};


export type MutationPauseScheduleArgs = {
  id: Scalars['ID']['input'];
};


export type MutationPerformCardActionArgs = {
  key: Scalars['String']['input'];
  toolCallId: Scalars['ID']['input'];
};


export type MutationPutDocumentArgs = {
  input: PutDocumentInput;
};


export type MutationRateRunArgs = {
  comment?: InputMaybe<Scalars['String']['input']>;
  rating?: InputMaybe<Rating>;
  runId: Scalars['ID']['input'];
};


export type MutationRedeliverArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRegenerateArgs = {
  runId: Scalars['ID']['input'];
};


export type MutationRenameSessionArgs = {
  id: Scalars['ID']['input'];
  title: Scalars['String']['input'];
};


export type MutationResolveOutcomeArgs = {
  happened: Scalars['Boolean']['input'];
  note?: InputMaybe<Scalars['String']['input']>;
  toolCallId: Scalars['ID']['input'];
};


export type MutationResumeRunArgs = {
  input: ResumeRunInput;
};


export type MutationResumeScheduleArgs = {
  id: Scalars['ID']['input'];
};


export type MutationRetryRunArgs = {
  runId: Scalars['ID']['input'];
};


export type MutationRevokeStandingApprovalArgs = {
  id: Scalars['ID']['input'];
};


export type MutationStartRunArgs = {
  input: StartRunInput;
};


export type MutationTranscribeArgs = {
  attachmentId: Scalars['ID']['input'];
  language?: InputMaybe<Scalars['String']['input']>;
};

export type PageInfo = {
  endCursor?: Maybe<Scalars['String']['output']>;
  hasNextPage: Scalars['Boolean']['output'];
  hasPreviousPage: Scalars['Boolean']['output'];
  startCursor?: Maybe<Scalars['String']['output']>;
};

export type Passage = {
  document: PassageDocument;
  mark?: Maybe<Scalars['Int']['output']>;
  page?: Maybe<Scalars['Int']['output']>;
  position: Scalars['Int']['output'];
  sheet?: Maybe<Scalars['String']['output']>;
  text: Scalars['String']['output'];
};

export type PassageDocument = {
  attached: Scalars['Boolean']['output'];
  id: Scalars['ID']['output'];
  key: Scalars['String']['output'];
  title: Scalars['String']['output'];
  url?: Maybe<Scalars['String']['output']>;
};

export type Progress = {
  fraction?: Maybe<Scalars['Float']['output']>;
  text?: Maybe<Scalars['String']['output']>;
};

export type PutDocumentInput = {
  attachmentId?: InputMaybe<Scalars['ID']['input']>;
  key: Scalars['String']['input'];
  scope?: InputMaybe<DocumentScope>;
  text?: InputMaybe<Scalars['String']['input']>;
  title?: InputMaybe<Scalars['String']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
};

export type Query = {
  adminPendingApprovals: ApprovalPage;
  adminRuns: RunPage;
  adminScenario: Scalars['String']['output'];
  adminTimeline?: Maybe<Array<TimelineEntry>>;
  adminUnknownOutcomes: ToolCallPage;
  agents: Array<Agent>;
  approval?: Maybe<Approval>;
  approvalsToDecide: ApprovalPage;
  attachmentLimits: AttachmentLimits;
  auditLog: AuditPage;
  calendarEvents: Array<CalendarEvent>;
  connections: Array<ServerConnection>;
  document?: Maybe<Document>;
  documents: DocumentPage;
  failedDeliveries: DeliveryPage;
  memories: Array<Memory>;
  pendingApprovals: Array<Approval>;
  run?: Maybe<Run>;
  schedules: Array<Schedule>;
  searchKnowledge: Array<Passage>;
  searchSessions: Array<Session>;
  session?: Maybe<Session>;
  sessions: SessionPage;
  stages: Array<StageInfo>;
  standingApprovals: Array<StandingApproval>;
  tasks: RunPage;
  usage: Array<UsageRow>;
  viewer: Viewer;
};


export type QueryAdminPendingApprovalsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryAdminRunsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  filter?: InputMaybe<RunFilter>;
  first?: Scalars['Int']['input'];
};


export type QueryAdminScenarioArgs = {
  runId: Scalars['ID']['input'];
};


export type QueryAdminTimelineArgs = {
  runId: Scalars['ID']['input'];
};


export type QueryAdminUnknownOutcomesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryApprovalArgs = {
  id: Scalars['ID']['input'];
};


export type QueryApprovalsToDecideArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryAuditLogArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryCalendarEventsArgs = {
  from: Scalars['DateTime']['input'];
  to: Scalars['DateTime']['input'];
};


export type QueryDocumentArgs = {
  id: Scalars['ID']['input'];
};


export type QueryDocumentsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryFailedDeliveriesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryPendingApprovalsArgs = {
  sessionId?: InputMaybe<Scalars['ID']['input']>;
};


export type QueryRunArgs = {
  id: Scalars['ID']['input'];
};


export type QuerySearchKnowledgeArgs = {
  first?: Scalars['Int']['input'];
  query: Scalars['String']['input'];
};


export type QuerySearchSessionsArgs = {
  first?: Scalars['Int']['input'];
  query: Scalars['String']['input'];
};


export type QuerySessionArgs = {
  id: Scalars['ID']['input'];
};


export type QuerySessionsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryStagesArgs = {
  agent?: InputMaybe<Scalars['String']['input']>;
};


export type QueryTasksArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  first?: Scalars['Int']['input'];
};


export type QueryUsageArgs = {
  from?: InputMaybe<Scalars['DateTime']['input']>;
  groupBy?: InputMaybe<Array<UsageGroup>>;
  to?: InputMaybe<Scalars['DateTime']['input']>;
};

export type Rating =
  | 'DOWN'
  | 'UP';

export type ResumeRunInput = {
  decisions: Array<DecisionInput>;
  runId: Scalars['ID']['input'];
};

export type Run = {
  agent: Scalars['String']['output'];
  answer?: Maybe<Message>;
  approvals: Array<Approval>;
  createdAt: Scalars['DateTime']['output'];
  earlierCalls: Array<ToolCall>;
  error?: Maybe<RunFailure>;
  finishedAt?: Maybe<Scalars['DateTime']['output']>;
  id: Scalars['ID']['output'];
  input: Message;
  output?: Maybe<Scalars['JSON']['output']>;
  parent?: Maybe<Run>;
  rating?: Maybe<Rating>;
  ratingComment?: Maybe<Scalars['String']['output']>;
  replaced: Scalars['Boolean']['output'];
  requestId?: Maybe<Scalars['String']['output']>;
  rootSessionId: Scalars['ID']['output'];
  sessionId: Scalars['ID']['output'];
  status: RunStatus;
  tenantId?: Maybe<Scalars['String']['output']>;
  todos: Array<Todo>;
  toolCalls: Array<ToolCall>;
  trigger: RunTrigger;
  usage: Array<StageUsage>;
  userId: Scalars['String']['output'];
};

export type RunError = AgentEvent & {
  agui: Scalars['JSON']['output'];
  code: Scalars['String']['output'];
  message: Scalars['String']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
};

export type RunFailure = {
  code: Scalars['String']['output'];
  message: Scalars['String']['output'];
};

export type RunFilter = {
  agent?: InputMaybe<Scalars['String']['input']>;
  from?: InputMaybe<Scalars['DateTime']['input']>;
  rating?: InputMaybe<Rating>;
  statuses?: InputMaybe<Array<RunStatus>>;
  tenantId?: InputMaybe<Scalars['String']['input']>;
  to?: InputMaybe<Scalars['DateTime']['input']>;
  triggers?: InputMaybe<Array<RunTrigger>>;
  userId?: InputMaybe<Scalars['String']['input']>;
};

export type RunFinished = AgentEvent & {
  agui: Scalars['JSON']['output'];
  approvals: Array<Approval>;
  clientToolCalls: Array<ToolCall>;
  outcome: RunOutcome;
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
};

export type RunOutcome =
  | 'CANCELLED'
  | 'INTERRUPT'
  | 'SUCCESS';

export type RunPage = {
  nodes: Array<Run>;
  pageInfo: PageInfo;
};

export type RunQueued = AgentEvent & {
  agui: Scalars['JSON']['output'];
  earlierCalls: Array<ToolCall>;
  input: Message;
  replacedRunIds: Array<Scalars['ID']['output']>;
  requestId?: Maybe<Scalars['String']['output']>;
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  trigger: RunTrigger;
  type: Scalars['String']['output'];
};

export type RunStarted = AgentEvent & {
  agui: Scalars['JSON']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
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

export type Schedule = {
  agent: Scalars['String']['output'];
  at?: Maybe<Scalars['DateTime']['output']>;
  createdAt: Scalars['DateTime']['output'];
  cron?: Maybe<Scalars['String']['output']>;
  id: Scalars['ID']['output'];
  lastRun?: Maybe<Run>;
  nextAt?: Maybe<Scalars['DateTime']['output']>;
  pausedReason?: Maybe<Scalars['String']['output']>;
  sessionId: Scalars['ID']['output'];
  status: ScheduleStatus;
  text: Scalars['String']['output'];
  timeZone: Scalars['String']['output'];
};

export type ScheduleStatus =
  | 'ACTIVE'
  | 'DONE'
  | 'PAUSED';

export type ServerConnection = {
  connected: Scalars['Boolean']['output'];
  server: Scalars['String']['output'];
  signInUrl?: Maybe<Scalars['String']['output']>;
};

export type Session = {
  activeRun?: Maybe<Run>;
  agent: Scalars['String']['output'];
  createdAt: Scalars['DateTime']['output'];
  eventCursor: Scalars['Int']['output'];
  hasNews: Scalars['Boolean']['output'];
  id: Scalars['ID']['output'];
  messages: MessagePage;
  threadId?: Maybe<Scalars['String']['output']>;
  title: Scalars['String']['output'];
  updatedAt: Scalars['DateTime']['output'];
};


export type SessionMessagesArgs = {
  before?: InputMaybe<Scalars['String']['input']>;
  last?: Scalars['Int']['input'];
};

export type SessionPage = {
  nodes: Array<Session>;
  pageInfo: PageInfo;
};

export type Stage =
  | 'EXECUTION'
  | 'INTENT'
  | 'ORGANIZATION';

export type StageEntry = TimelineEntry & {
  durationMs?: Maybe<Scalars['Int']['output']>;
  stage: Stage;
  startedAt: Scalars['DateTime']['output'];
};

export type StageInfo = {
  enabled: Scalars['Boolean']['output'];
  model: Scalars['String']['output'];
  stage: Stage;
  tools: Array<Scalars['String']['output']>;
};

export type StageUsage = {
  cachedInputTokens?: Maybe<Scalars['Int']['output']>;
  inputTokens?: Maybe<Scalars['Int']['output']>;
  model: Scalars['String']['output'];
  modelCalls: Scalars['Int']['output'];
  outputTokens?: Maybe<Scalars['Int']['output']>;
  reasoningTokens?: Maybe<Scalars['Int']['output']>;
  stage: Stage;
};

export type StandingApproval = {
  amountUsed: Scalars['Float']['output'];
  callsUsed: Scalars['Int']['output'];
  createdAt: Scalars['DateTime']['output'];
  expiresAt?: Maybe<Scalars['DateTime']['output']>;
  id: Scalars['ID']['output'];
  maxAmount?: Maybe<Scalars['Float']['output']>;
  maxCalls?: Maybe<Scalars['Int']['output']>;
  toolName: Scalars['String']['output'];
};

export type StandingInput = {
  expiresAt?: InputMaybe<Scalars['DateTime']['input']>;
  maxAmount?: InputMaybe<Scalars['Float']['input']>;
  maxCalls?: InputMaybe<Scalars['Int']['input']>;
};

export type StartRunInput = {
  agent?: InputMaybe<Scalars['String']['input']>;
  attachmentIds?: InputMaybe<Array<Scalars['ID']['input']>>;
  clientTools?: InputMaybe<Array<ClientToolInput>>;
  context?: InputMaybe<Scalars['JSON']['input']>;
  locale?: InputMaybe<Scalars['String']['input']>;
  outputSchema?: InputMaybe<Scalars['JSON']['input']>;
  replaceRunId?: InputMaybe<Scalars['ID']['input']>;
  requestId?: InputMaybe<Scalars['String']['input']>;
  sessionId?: InputMaybe<Scalars['ID']['input']>;
  text: Scalars['String']['input'];
  timeZone?: InputMaybe<Scalars['String']['input']>;
  whenBusy?: BusyPolicy;
};

export type StepFinished = AgentEvent & {
  agui: Scalars['JSON']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  stage: Stage;
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
};

export type StepStarted = AgentEvent & {
  agui: Scalars['JSON']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  stage: Stage;
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
};

export type StoredPayload = {
  payloadSha256: Scalars['String']['output'];
  size: Scalars['Int']['output'];
  storageBucket?: Maybe<Scalars['String']['output']>;
  storagePath?: Maybe<Scalars['String']['output']>;
  url: Scalars['String']['output'];
};

export type Subscription = {
  runEvents: AgentEvent;
  sessionEvents: AgentEvent;
};


export type SubscriptionRunEventsArgs = {
  after?: Scalars['Int']['input'];
  runId: Scalars['ID']['input'];
};


export type SubscriptionSessionEventsArgs = {
  after?: InputMaybe<Scalars['Int']['input']>;
  sessionId: Scalars['ID']['input'];
};

export type TextMessageContent = AgentEvent & {
  agui: Scalars['JSON']['output'];
  delta: Scalars['String']['output'];
  messageId: Scalars['ID']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
};

export type TextMessageEnd = AgentEvent & {
  agui: Scalars['JSON']['output'];
  discarded: Scalars['Boolean']['output'];
  messageId: Scalars['ID']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  sources: Array<Passage>;
  timestamp: Scalars['DateTime']['output'];
  truncated: Scalars['Boolean']['output'];
  type: Scalars['String']['output'];
};

export type TextMessageStart = AgentEvent & {
  agui: Scalars['JSON']['output'];
  messageId: Scalars['ID']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  type: Scalars['String']['output'];
};

export type TimelineEntry = {
  durationMs?: Maybe<Scalars['Int']['output']>;
  startedAt: Scalars['DateTime']['output'];
};

export type Todo = {
  key: Scalars['String']['output'];
  status: TodoStatus;
  title: Scalars['String']['output'];
};

export type TodoStatus =
  | 'COMPLETED'
  | 'FAILED'
  | 'IN_PROGRESS'
  | 'PENDING'
  | 'UNCONFIRMED';

export type TodosChanged = AgentEvent & {
  agui: Scalars['JSON']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  todos: Array<Todo>;
  type: Scalars['String']['output'];
};

export type ToolCall = {
  args: Scalars['JSON']['output'];
  card?: Maybe<Card>;
  childRun?: Maybe<Run>;
  id: Scalars['ID']['output'];
  name: Scalars['String']['output'];
  payload?: Maybe<StoredPayload>;
  progress?: Maybe<Progress>;
  run: Run;
  status: ToolCallStatus;
};

export type ToolCallArgs = AgentEvent & {
  agui: Scalars['JSON']['output'];
  delta: Scalars['String']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  toolCallId: Scalars['ID']['output'];
  type: Scalars['String']['output'];
};

export type ToolCallEnd = AgentEvent & {
  agui: Scalars['JSON']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  toolCallId: Scalars['ID']['output'];
  type: Scalars['String']['output'];
};

export type ToolCallEntry = TimelineEntry & {
  durationMs?: Maybe<Scalars['Int']['output']>;
  proposedArgs?: Maybe<Scalars['JSON']['output']>;
  startedAt: Scalars['DateTime']['output'];
  toolCall: ToolCall;
};

export type ToolCallPage = {
  nodes: Array<ToolCall>;
  pageInfo: PageInfo;
};

export type ToolCallResult = AgentEvent & {
  agui: Scalars['JSON']['output'];
  card: Card;
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  status: ToolCallStatus;
  timestamp: Scalars['DateTime']['output'];
  toolCallId: Scalars['ID']['output'];
  type: Scalars['String']['output'];
};

export type ToolCallStart = AgentEvent & {
  agui: Scalars['JSON']['output'];
  messageId: Scalars['ID']['output'];
  name: Scalars['String']['output'];
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  timestamp: Scalars['DateTime']['output'];
  toolCallId: Scalars['ID']['output'];
  type: Scalars['String']['output'];
};

export type ToolCallStatus =
  | 'DEFERRED'
  | 'FAILED'
  | 'NOT_RUN'
  | 'OUTCOME_UNKNOWN'
  | 'PENDING'
  | 'RUNNING'
  | 'SUCCEEDED';

export type ToolProgress = AgentEvent & {
  agui: Scalars['JSON']['output'];
  fraction?: Maybe<Scalars['Float']['output']>;
  runId: Scalars['ID']['output'];
  seq: Scalars['Int']['output'];
  text?: Maybe<Scalars['String']['output']>;
  timestamp: Scalars['DateTime']['output'];
  toolCallId: Scalars['ID']['output'];
  type: Scalars['String']['output'];
};

export type Transcription = {
  transcript: Scalars['String']['output'];
};

export type UsageGroup =
  | 'AGENT'
  | 'DAY'
  | 'MODEL'
  | 'TENANT'
  | 'USER';

export type UsageRow = {
  agent?: Maybe<Scalars['String']['output']>;
  audioMs: Scalars['Float']['output'];
  cachedInputTokens: Scalars['Float']['output'];
  cost: Scalars['Float']['output'];
  day?: Maybe<Scalars['String']['output']>;
  estimatedRequests: Scalars['Float']['output'];
  inputTokens: Scalars['Float']['output'];
  model?: Maybe<Scalars['String']['output']>;
  outputTokens: Scalars['Float']['output'];
  requests: Scalars['Float']['output'];
  tenantId?: Maybe<Scalars['String']['output']>;
  userId?: Maybe<Scalars['String']['output']>;
};

export type Viewer = {
  admin: Scalars['Boolean']['output'];
  budgets: Array<Budget>;
  roles: Array<Scalars['String']['output']>;
  tenantId?: Maybe<Scalars['String']['output']>;
  userId: Scalars['String']['output'];
};
