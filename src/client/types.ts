import type * as Generated from './operations.generated.js';

export type AgentEvent = Generated.AgentEventFragment;
export type Agent = Generated.AgentsQuery['agents'][number];
export type Approval = Generated.ApprovalFragment;
export type ApprovalPage = Generated.ApprovalsToDecideQuery['approvalsToDecide'];
export type StandingApproval = Generated.StandingApprovalsQuery['standingApprovals'][number];
export type TaskPage = Generated.TasksQuery['tasks'];
export type Schedule = Generated.ScheduleFragment;
export type ScheduleInput = Generated.CreateScheduleInput;
export type Attachment = Generated.AttachmentFragment;
export type Passage = Generated.PassageFragment;
export type KnowledgeDocument = Generated.DocumentFragment;
export type DocumentPage = Generated.DocumentsQuery['documents'];
export type DocumentInput = Generated.PutDocumentInput;
export type FoundSession = Generated.SearchSessionsQuery['searchSessions'][number];
export type Memory = Generated.MemoriesQuery['memories'][number];
export type Card = Generated.CardFragment;
export type Run = Generated.RunFragment;
export type ServerConnection = Generated.ServerConnectionFragment;
export type Todo = Generated.TodoFragment;
export type SessionPage = Generated.SessionsQuery['sessions'];
export type StoredMessage = Generated.StoredMessageFragment;

export type StoredCall = Generated.StoredCallFragment;
export type EarlierCall = Generated.EarlierCallFragment;
export type Rating = Generated.Rating;

export type SendInput = Generated.StartRunInput;
export type Decision = Generated.DecisionInput;

export interface ToolCall {
  id: string;
  name: string;
  /** What the approver changed them to, if they were edited. */
  args: unknown;
  status: Generated.ToolCallStatus;
  /** The result. Null until there is one. */
  card: Card | null;
  /** The newest that its tool reported, if any. */
  progress?: { text: string | null; fraction: number | null };
  /** The arguments so far, between the call's start and end events. */
  partialArgs?: string;
  /** In `earlierCalls`: the hidden run that made it. */
  runId?: string;
}

export interface Message {
  id: string;
  role: Generated.MessageRole;
  text: string;
  /** More text is on its way. */
  streaming: boolean;
  /** Set if the model's length limit cut the text. */
  truncated?: true;
  /** Set if the text cites passages, each as `[mark]`. */
  sources?: Passage[];
  attachments: Attachment[];
  toolCalls: ToolCall[];
}

/** A run as a person sees it. */
export interface Turn {
  runId: string;
  /** Set if nobody typed its message just then. */
  trigger?: Exclude<Generated.RunTrigger, 'MESSAGE'>;
  status: Generated.RunStatus;
  /** The stage at work, or the one that paused. Null before the run starts and after it ends. */
  stage: Generated.Stage | null;
  /** The user's message, or a `SYSTEM` one in a run that nobody typed, and then the agent's. */
  messages: Message[];
  /** Set if it hid turns whose calls had an effect, or from whose results it wrote its answer. Show them with it. */
  earlierCalls?: ToolCall[];
  rating?: Rating;
  todos: Todo[];
  approvals: Approval[];
  error: { code: string; message: string } | null;
}

export interface Conversation {
  /** Oldest first. */
  turns: Turn[];
  /** The `seq` of the last event that it holds. */
  cursor: number;
}

export function hasEnded({ status }: { status: Generated.RunStatus }): boolean {
  return status === 'COMPLETED' || status === 'FAILED' || status === 'CANCELLED';
}
