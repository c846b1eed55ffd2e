export interface ChatImage {
  mimeType: string;
  /** Only the one that the model's `images` setting needs is called. */
  bytes(): Promise<Buffer>;
  signedUrl(): Promise<string>;
}

export interface ChatCall {
  /** Unique within the conversation. */
  id: string;
  name: string;
  args: unknown;
}

/** What a provider wants back with its own message: call ids, reasoning, signatures. JSON, and opaque outside `llm`. */
export type ProviderState = Record<string, unknown>;

export type ChatMessage =
  | { role: 'user'; text: string; images?: ChatImage[] }
  /** `calls` are some or all of those that `replay` came with, in their order. */
  | { role: 'assistant'; text: string; calls?: ChatCall[]; replay?: ProviderState | null }
  | { role: 'tool'; callId: string; text: string; images?: ChatImage[] };

export interface ChatFunction {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

/** How a reply is read. None of it is sent. */
export interface ReplyRules {
  /** Blocks with these tags are taken out of the text, unless they are quoted as code. */
  hiddenTags: string[];
  /** So are calls of these functions that are written as text. A reply of nothing else has them as its calls. */
  hiddenCalls: string[];
  /** Otherwise a reply with no text and no call is a failed try. */
  mayBeEmpty: boolean;
}

export interface ChatRequest {
  system: string;
  messages: ChatMessage[];
  functions: ChatFunction[];
  /** A JSON Schema for the provider's own mode of structured output. It is a help and no guarantee, so check the reply. */
  outputSchema?: Record<string, unknown> | undefined;
  /** Without them, the reply is given as it came. */
  rules?: ReplyRules;
}

export interface ReplyCall {
  name: string;
  /** `{}` when there is a problem. */
  args: Record<string, unknown>;
  /** Why it must not run, in words for the model: its arguments were not a JSON object, or were cut off. */
  problem?: string;
}

/** A whole reply. Every string in it can be stored. */
export interface ChatReply {
  /** The model that answered, which may be a fallback. */
  model: string;
  /** Exactly the deltas given to `onText` since the last `onRestart`, joined. */
  text: string;
  calls: ReplyCall[];
  /** Whether the length limit cut it. */
  truncated: boolean;
  /** Cached ones included. Each count is null if the provider did not say. */
  inputTokens: number | null;
  /** Reasoning included. */
  outputTokens: number | null;
  cachedInputTokens: number | null;
  reasoningTokens: number | null;
  replay: ProviderState | null;
}

/** What one HTTP request to a provider used, whatever came of it. */
export interface RequestUsage {
  at: Date;
  model: string;
  outcome: 'succeeded' | 'failed' | 'cancelled';
  inputTokens: number;
  outputTokens: number;
  cachedInputTokens: number;
  reasoningTokens: number;
  /** The provider did not say, so the tokens were worked out from the text. */
  estimated: boolean;
}

export interface ChatOptions {
  /** The session that the user sees, for a `ModelWrapper`. It is sent nowhere. */
  sessionId?: string;
  /** Called as each request ends: for every try, at every fallback. */
  onUsage?(usage: RequestUsage): void;
  /** Closes the connection; `reply` then rejects with the signal's reason. */
  signal: AbortSignal;
  /** The next piece of the answer: never empty, never reasoning, never half a character. */
  onText?(delta: string): void;
  /** The try that gave the text so far has failed, and another is about to begin. */
  onRestart?(): void;
}

export interface ChatModel {
  readonly name: string;
  /** Rejects with a `ModelError` once the retries and fallbacks are used up. */
  reply(request: ChatRequest, options: ChatOptions): Promise<ChatReply>;
}

/** Its message may be shown to a user: it names the stage and what to look at, and holds no key. */
export class ModelError extends Error {
  override readonly name = 'ModelError';

  constructor(
    readonly code: 'MODEL_FAILED' | 'CONTEXT_TOO_LARGE',
    message: string,
    /** `refused`: a provider would not take this request, and might take another. `empty`: no reply held anything. */
    readonly reason?: 'refused' | 'empty',
  ) {
    super(message);
  }
}
