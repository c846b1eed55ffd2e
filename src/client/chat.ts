import { backOff } from './back-off.js';
import { hasCode, isRetryable, TercetClientError } from './client-error.js';
import { EMPTY_CONVERSATION, fold } from './fold.js';
import { withEarlier } from './history.js';
import type { Operation } from './http.js';
import { HistoryDocument } from './operations.generated.js';
import type { FollowOptions } from './socket.js';
import {
  type AgentEvent,
  type Approval,
  type Conversation,
  type Decision,
  hasEnded,
  type Message,
  type Rating,
  type Run,
  type SendInput,
  type Turn,
} from './types.js';

export interface ChatState {
  /** Undefined until the first message of a new chat is accepted. */
  sessionId: string | undefined;
  /** The agent that the next message goes to, unless it names another. Undefined until that is known. */
  agent: string | undefined;
  /** `failed` is for good, and `error` says why. The chat recovers from `reconnecting` by itself. */
  connection: 'loading' | 'live' | 'reconnecting' | 'failed';
  error: Error | null;
  turns: Turn[];
  /** The messages of all turns. */
  messages: Message[];
  /** What waits for the user's decision. */
  approvals: Approval[];
  /** The oldest turn that has not ended. */
  activeTurn: Turn | undefined;
  /** Whether `loadEarlier` has more to give. */
  hasEarlier: boolean;
}

/** What a chat needs of the `TercetClient` that makes it. */
interface ChatRequests {
  send(message: SendInput): Promise<Run>;
  decide(runId: string, decisions: Decision[]): Promise<Run>;
  cancel(runId: string): Promise<Run>;
  regenerate(runId: string): Promise<Run>;
  rate(runId: string, rating: Rating | null, comment?: string): Promise<void>;
  followSession(sessionId: string, options: FollowOptions & { after: number }): AsyncIterable<AgentEvent>;
  query<Result, Variables>(operation: Operation<Result, Variables>, variables: NoInfer<Variables>): Promise<Result>;
}

interface Facts extends Pick<ChatState, 'sessionId' | 'agent' | 'connection' | 'error'> {
  conversation: Conversation;
  /** The cursor of the page before the loaded ones. */
  earlier: string | null;
}

/** A session, kept current while anyone subscribes. `subscribe` and `getState` fit React's `useSyncExternalStore`. */
export class Chat {
  private facts: Facts;
  private state: ChatState;
  private readonly listeners = new Set<(state: ChatState) => void>();
  private following: AbortController | undefined;
  private lastSend: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: ChatRequests,
    sessionId?: string,
  ) {
    const connection = sessionId ? 'loading' : 'live';
    this.facts = {
      sessionId,
      agent: undefined,
      connection,
      error: null,
      conversation: EMPTY_CONVERSATION,
      earlier: null,
    };
    this.state = stateOf(this.facts);
  }

  readonly getState = (): ChatState => this.state;

  /** Calls the listener after each change. Returns the function that unsubscribes. */
  readonly subscribe = (listener: (state: ChatState) => void): (() => void) => {
    this.listeners.add(listener);
    this.start();
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size > 0) return;
      this.following?.abort();
      this.following = undefined;
    };
  };

  /** Messages go one at a time, so that they keep their order and the first one's session. */
  send(text: string, options: Omit<SendInput, 'text' | 'sessionId'> = {}): Promise<Run> {
    const sent = this.lastSend.then(async () => {
      const run = await this.client.send({ ...options, text, sessionId: this.facts.sessionId });
      if (!this.facts.sessionId) this.update({ sessionId: run.sessionId, agent: run.agent, connection: 'loading' });
      else if (run.agent !== this.facts.agent) this.update({ agent: run.agent });
      this.start();
      return run;
    });
    this.lastSend = sent.catch(() => undefined);
    return sent;
  }

  /** Hides the turn and those after it, and sends this in its place. What they did stays done, as `earlierCalls`. */
  edit(turn: Turn, text: string, options: Omit<SendInput, 'text' | 'sessionId'> = {}): Promise<Run> {
    // What a recording says is in the text already.
    const kept = turn.messages[0]?.attachments.filter(({ mimeType }) => !mimeType.startsWith('audio/'));
    return this.send(text, { attachmentIds: kept?.map(({ id }) => id), ...options, replaceRunId: turn.runId });
  }

  regenerate(turn: Turn): Promise<Run> {
    return this.client.regenerate(turn.runId);
  }

  /** Null takes a rating back. */
  async rate({ runId }: Turn, rating: Rating | null, comment?: string): Promise<void> {
    await this.client.rate(runId, rating, comment);
    const { turns, cursor } = this.facts.conversation;
    const rated = turns.map((turn) => (turn.runId === runId ? { ...turn, rating: rating ?? undefined } : turn));
    this.update({ conversation: { turns: rated, cursor } });
  }

  decide(approval: Approval, decision: Omit<Decision, 'approvalId'>): Promise<Run> {
    return this.client.decide(approval.runId, [{ ...decision, approvalId: approval.id }]);
  }

  /** Cancels the active turn, if there is one. */
  async cancel(): Promise<void> {
    if (this.state.activeTurn) await this.client.cancel(this.state.activeTurn.runId);
  }

  async loadEarlier(): Promise<void> {
    const { sessionId, earlier: before } = this.facts;
    if (!sessionId || !before) return;
    const { messages, earlier } = await this.read(sessionId, before);
    if (this.facts.earlier !== before) return;
    const { turns, cursor } = this.facts.conversation;
    this.update({ conversation: { turns: withEarlier(turns, messages), cursor }, earlier });
  }

  private start(): void {
    if (this.following || !this.facts.sessionId || this.listeners.size === 0) return;
    this.following = new AbortController();
    void this.stayCurrent(this.facts.sessionId, this.following.signal);
  }

  private async stayCurrent(sessionId: string, signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        await this.loadAndFollow(sessionId, signal);
      } catch (error) {
        if (signal.aborted) return;
        if (!isRetryable(error) && !hasCode(error, 'CURSOR_EXPIRED')) {
          return this.update({ connection: 'failed', error: error as Error });
        }
        this.update({ connection: 'reconnecting' });
        await backOff(failures, signal);
      }
    }
  }

  private async loadAndFollow(sessionId: string, signal: AbortSignal): Promise<void> {
    const { messages, cursor, earlier, agent } = await this.read(sessionId);
    if (signal.aborted) return;
    const conversation = { turns: withEarlier([], messages), cursor };
    this.update({ conversation, earlier, agent, connection: 'live', error: null });
    const onConnection = (online: boolean) => this.update({ connection: online ? 'live' : 'reconnecting' });
    for await (const event of this.client.followSession(sessionId, { after: cursor, signal, onConnection })) {
      this.update({ conversation: fold(this.facts.conversation, event) });
    }
  }

  private async read(sessionId: string, before?: string) {
    const { session } = await this.client.query(HistoryDocument, { sessionId, before });
    if (!session) throw new TercetClientError('NOT_FOUND', `There is no session with the id "${sessionId}".`);
    const { nodes, pageInfo } = session.messages;
    return {
      messages: nodes,
      agent: session.agent,
      cursor: session.eventCursor,
      earlier: pageInfo.hasPreviousPage ? pageInfo.startCursor : null,
    };
  }

  private update(changes: Partial<Facts>): void {
    this.facts = { ...this.facts, ...changes };
    this.state = stateOf(this.facts);
    for (const listener of this.listeners) listener(this.state);
  }
}

function stateOf({ conversation: { turns }, earlier, ...facts }: Facts): ChatState {
  return {
    ...facts,
    turns,
    messages: turns.flatMap((turn) => turn.messages),
    approvals: turns.flatMap((turn) => turn.approvals).filter(({ status }) => status === 'PENDING'),
    activeTurn: turns.find((turn) => !hasEnded(turn)),
    hasEarlier: earlier !== null,
  };
}
