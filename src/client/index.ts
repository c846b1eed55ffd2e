export type { Chat, ChatState } from './chat.js';
export { TercetClientError } from './client-error.js';
export { EMPTY_CONVERSATION, fold } from './fold.js';
export type { Operation, Upload } from './http.js';
export type { ClientOptions } from './options.js';
export type { FollowOptions } from './socket.js';
export { newRequestId, TercetClient } from './tercet-client.js';
export type {
  Agent,
  AgentEvent,
  Approval,
  ApprovalPage,
  Attachment,
  Card,
  Conversation,
  Decision,
  DocumentInput,
  DocumentPage,
  FoundSession,
  KnowledgeDocument,
  Memory,
  Passage,
  Message,
  Rating,
  Run,
  Schedule,
  ScheduleInput,
  SendInput,
  ServerConnection,
  SessionPage,
  StandingApproval,
  TaskPage,
  Todo,
  ToolCall,
  Turn,
} from './types.js';
