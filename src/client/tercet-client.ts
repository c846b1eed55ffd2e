import { Chat } from './chat.js';
import { deviceHints, withHints } from './device-hints.js';
import { Http, type Operation, type Upload } from './http.js';
import * as operations from './operations.generated.js';
import type { ClientOptions } from './options.js';
import { type FollowOptions, Socket } from './socket.js';
import {
  type Agent,
  type AgentEvent,
  type Approval,
  type ApprovalPage,
  type Attachment,
  type Card,
  type Decision,
  type DocumentInput,
  type DocumentPage,
  type FoundSession,
  type KnowledgeDocument,
  type Memory,
  type Passage,
  hasEnded,
  type Rating,
  type Run,
  type Schedule,
  type ScheduleInput,
  type SendInput,
  type ServerConnection,
  type SessionPage,
  type StandingApproval,
  type TaskPage,
} from './types.js';

/** One user's access to a Tercet server. It holds a connection only while something is followed. */
export class TercetClient {
  private readonly http: Http;
  private readonly socket: Socket;

  constructor(options: ClientOptions) {
    this.http = new Http(options);
    this.socket = new Socket(options);
  }

  /** A session as state for a UI to draw. Without an id, the first message starts one. */
  chat(sessionId?: string): Chat {
    return new Chat(this, sessionId);
  }

  /** Resolves once the message is stored. However often it has to be sent, it starts one run. */
  async send(message: SendInput): Promise<Run> {
    const own = { ...message, requestId: message.requestId ?? newRequestId() };
    return (await withHints(own, (input) => this.http.graphql(operations.StartRunDocument, { input }))).startRun;
  }

  /** A run's events, through its pauses and to its end. */
  follow(runId: string, options: FollowOptions = {}): AsyncGenerator<AgentEvent> {
    const isOver = async (last: AgentEvent | undefined) => {
      if (last?.__typename === 'RunFinished' && last.outcome !== 'INTERRUPT') return true;
      // An error may have been retried since, and one who follows from past the end sees no event at all.
      if (last && last.__typename !== 'RunError' && last.__typename !== 'CardUpdated') return false;
      const { run } = await this.http.graphql(operations.RunStatusDocument, { runId });
      return !run || hasEnded(run);
    };
    return this.socket.follow({ query: String(operations.RunEventsDocument), variables: { runId }, isOver }, options);
  }

  /** The events of all of a session's runs. Throws `NOT_FOUND` once the session is deleted. */
  followSession(sessionId: string, options: FollowOptions & { after: number }): AsyncGenerator<AgentEvent> {
    const query = String(operations.SessionEventsDocument);
    return this.socket.follow({ query, variables: { sessionId }, isOver: () => false }, options);
  }

  async decide(runId: string, decisions: Decision[]): Promise<Run> {
    return (await this.http.graphql(operations.ResumeRunDocument, { input: { runId, decisions } })).resumeRun;
  }

  /** What others have asked the user to approve, oldest first. */
  async approvalsToDecide(page: { first?: number; after?: string | null } = {}): Promise<ApprovalPage> {
    return (await this.http.graphql(operations.ApprovalsToDecideDocument, page)).approvalsToDecide;
  }

  /** Null if there is none that the user may see. */
  async approval(id: string): Promise<Approval | null> {
    return (await this.http.graphql(operations.ApprovalByIdDocument, { id })).approval;
  }

  /** The user's own, or one that is asked of them. */
  async decideApproval(input: Decision): Promise<Approval> {
    return (await this.http.graphql(operations.DecideApprovalDocument, { input })).decideApproval;
  }

  async standingApprovals(): Promise<StandingApproval[]> {
    return (await this.http.graphql(operations.StandingApprovalsDocument, {})).standingApprovals;
  }

  async revokeStandingApproval(id: string): Promise<void> {
    await this.http.graphql(operations.RevokeStandingApprovalDocument, { id });
  }

  /** On a task's id, it withdraws the task. */
  async cancel(runId: string): Promise<Run> {
    return (await this.http.graphql(operations.CancelRunDocument, { runId })).cancelRun;
  }

  /** Reopens a failed run. */
  async retry(runId: string): Promise<Run> {
    return (await this.http.graphql(operations.RetryRunDocument, { runId }, { repeatable: false })).retryRun;
  }

  /** Hides the turn and those after it, and has it answered anew. Nothing that had an effect runs again. */
  async regenerate(runId: string): Promise<Run> {
    return (await this.http.graphql(operations.RegenerateDocument, { runId })).regenerate;
  }

  /** Null takes a rating back. */
  async rate(runId: string, rating: Rating | null, comment?: string): Promise<void> {
    await this.http.graphql(operations.RateRunDocument, { runId, rating, comment });
  }

  /** Presses a button on a tool call's card. */
  async act(toolCallId: string, key: string): Promise<Card> {
    const document = operations.PerformCardActionDocument;
    return (await this.http.graphql(document, { toolCallId, key }, { repeatable: true })).performCardAction;
  }

  /** Stores an image, a recording or a document. Pass its id in `attachmentIds`. */
  upload(file: Upload): Promise<Attachment> {
    return this.http.multipart('/v1/agent/attachments', { file });
  }

  async transcribe(audio: Upload, language?: string): Promise<string> {
    const fields = { language, audio };
    return (await this.http.multipart<{ transcript: string }>('/v1/agent/asr/transcribe', fields)).transcript;
  }

  /** The agents that the user may choose. Pass a name as a message's `agent`. */
  async agents(): Promise<Agent[]> {
    return (await this.http.graphql(operations.AgentsDocument, {})).agents;
  }

  /** The user's sessions, most recently active first. */
  async sessions(page: { first?: number; after?: string | null } = {}): Promise<SessionPage> {
    return (await this.http.graphql(operations.SessionsDocument, page)).sessions;
  }

  /** Resolves with the title as it was stored. */
  async renameSession(id: string, title: string): Promise<string> {
    return (await this.http.graphql(operations.RenameSessionDocument, { id, title })).renameSession.title;
  }

  async deleteSession(id: string): Promise<void> {
    await this.http.graphql(operations.DeleteSessionDocument, { id });
  }

  /** Clears the session's `hasNews`. */
  async markSessionSeen(id: string): Promise<void> {
    await this.http.graphql(operations.MarkSessionSeenDocument, { id });
  }

  /** Of a run that was sent with an `outputSchema`. Null until it has its answer. */
  async output(runId: string): Promise<unknown> {
    return (await this.http.graphql(operations.RunOutputDocument, { runId })).run?.output ?? null;
  }

  /** The user's unfinished tasks, oldest first. */
  async tasks(page: { first?: number; after?: string | null } = {}): Promise<TaskPage> {
    return (await this.http.graphql(operations.TasksDocument, page)).tasks;
  }

  async schedules(): Promise<Schedule[]> {
    return (await this.http.graphql(operations.SchedulesDocument, {})).schedules;
  }

  /** However often it has to be sent, it makes one. The zone defaults to the device's. */
  async createSchedule(schedule: ScheduleInput): Promise<Schedule> {
    // Unlike a message, it must not fall back to UTC if the server refuses the device's zone.
    const own = { timeZone: deviceHints().timeZone, ...schedule, requestId: schedule.requestId ?? newRequestId() };
    return (await withHints(own, (input) => this.http.graphql(operations.CreateScheduleDocument, { input })))
      .createSchedule;
  }

  async pauseSchedule(id: string): Promise<Schedule> {
    return (await this.http.graphql(operations.PauseScheduleDocument, { id })).pauseSchedule;
  }

  async resumeSchedule(id: string): Promise<Schedule> {
    return (await this.http.graphql(operations.ResumeScheduleDocument, { id })).resumeSchedule;
  }

  async deleteSchedule(id: string): Promise<void> {
    await this.http.graphql(operations.DeleteScheduleDocument, { id });
  }

  /** The documents that the user's searches reach, newest first. */
  async documents(page: { first?: number; after?: string | null } = {}): Promise<DocumentPage> {
    return (await this.http.graphql(operations.DocumentsDocument, page)).documents;
  }

  /** Adds a document to the knowledge base, or replaces the one with its key. */
  async putDocument(input: DocumentInput): Promise<KnowledgeDocument> {
    return (await this.http.graphql(operations.PutDocumentDocument, { input })).putDocument;
  }

  async deleteDocument(id: string): Promise<void> {
    await this.http.graphql(operations.DeleteDocumentDocument, { id });
  }

  async searchKnowledge(query: string, first?: number): Promise<Passage[]> {
    return (await this.http.graphql(operations.SearchKnowledgeDocument, { query, first })).searchKnowledge;
  }

  /** The user's sessions in which these words were said, best first. */
  async searchSessions(query: string, first?: number): Promise<FoundSession[]> {
    return (await this.http.graphql(operations.SearchSessionsDocument, { query, first })).searchSessions;
  }

  async memories(): Promise<Memory[]> {
    return (await this.http.graphql(operations.MemoriesDocument, {})).memories;
  }

  async deleteMemory(id: string): Promise<void> {
    await this.http.graphql(operations.DeleteMemoryDocument, { id });
  }

  /** The MCP servers to which each user signs in, with a link for those that this one has not. */
  async connections(): Promise<ServerConnection[]> {
    return (await this.http.graphql(operations.ConnectionsDocument, {})).connections;
  }

  async disconnect(server: string): Promise<void> {
    await this.http.graphql(operations.DisconnectDocument, { server });
  }

  /** For the page at a server's `oauth.redirectUrl`: pass `location.href`. */
  async completeSignIn(url: string): Promise<ServerConnection> {
    return (await this.http.graphql(operations.CompleteSignInDocument, { url }, { repeatable: false })).completeSignIn;
  }

  /** Any query, sent again while the server cannot be reached. */
  query<Result, Variables>(operation: Operation<Result, Variables>, variables: NoInfer<Variables>): Promise<Result> {
    return this.http.graphql(operation, variables);
  }

  /** Any mutation, sent once. */
  mutate<Result, Variables>(operation: Operation<Result, Variables>, variables: NoInfer<Variables>): Promise<Result> {
    return this.http.graphql(operation, variables, { repeatable: false });
  }
}

/** It has to be unique only among one user's requests. React Native and plain-HTTP pages lack `crypto.randomUUID`. */
export function newRequestId(): string {
  return [Date.now(), Math.random() * 2 ** 52, Math.random() * 2 ** 52]
    .map((n) => Math.floor(n).toString(36))
    .join('-');
}
