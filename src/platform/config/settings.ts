import type { Limits } from './limits.js';

export const STAGE_NAMES = ['intent', 'execution', 'organization'] as const;
export type StageName = (typeof STAGE_NAMES)[number];

/** The agent that the top level of the config describes. */
export const DEFAULT_AGENT = 'default';

/** The built-in stand-in's name as a model. */
export const DEMO_MODEL = 'demo';
/** Where a model with no `baseUrl` is. */
export const OPENAI_URL = 'https://api.openai.com/v1';
/** Where a model on the `anthropic` API with no `baseUrl` is. */
export const ANTHROPIC_URL = 'https://api.anthropic.com/v1';

/** OpenAI's Chat Completions, OpenAI's Responses, and Anthropic's Messages. */
export const MODEL_APIS = ['chat', 'responses', 'anthropic'] as const;
export type ModelApi = (typeof MODEL_APIS)[number];

export const REASONING_EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

export type Role = 'all' | 'api' | 'worker';

export type LogLevel = 'debug' | 'info' | 'warn' | 'error' | 'silent';

/** One model at one endpoint. Only what is set is sent. */
export interface ModelSettings {
  /** `demo` is the built-in stand-in. */
  model: string;
  /** By default `responses` at OpenAI's own address, unless there is an `extraBody`, and `chat` anywhere else. */
  api?: ModelApi;
  baseUrl?: string;
  apiKey?: string;
  headers?: Record<string, string>;
  /** Each model takes only some of these. */
  reasoningEffort?: (typeof REASONING_EFFORTS)[number];
  temperature?: number;
  topP?: number;
  maxTokens?: number;
  maxCompletionTokens?: number;
  extraBody?: Record<string, unknown>;
  images?: 'data' | 'url' | 'none';
  /** `false` leaves out `stream_options`, for a server that refuses it. */
  streamUsage?: boolean;
  /** Sends `reasoning_content`, empty if need be, with every assistant message, as DeepSeek's thinking mode demands. */
  requiresReasoning?: boolean;
  /** Further tries after a retryable failure, before the next fallback. */
  retries?: number;
}

export interface ResolvedModel extends ModelSettings {
  /** The pair of variables that its address and key come from, so that an error can name them. */
  variables?: 'OPENAI' | 'ANTHROPIC';
  /** Set if an agent has settings of its own for the stage, so that an error can point there. */
  agent?: string;
}

export interface StageSettings extends ResolvedModel {
  enabled: boolean;
  /** Replaces the built-in prompt. */
  prompt?: string;
  /** Tool names; `*` matches any run of characters. */
  tools: string[];
  contextTokens: number;
  fallbacks: ResolvedModel[];
}

export interface AgentSettings {
  name: string;
  description: string | null;
  instructions: string;
  stages: Record<StageName, StageSettings>;
  /** Undefined allows every tool. */
  tools: string[] | undefined;
  delegates: string[];
  askAfterUntrusted: boolean;
  limits: Limits;
}

/** In any currency, for a million tokens. */
export interface Price {
  input?: number | undefined;
  /** By default as `input`. */
  cachedInput?: number | undefined;
  output?: number | undefined;
  /** For a minute of a recording. */
  audioMinute?: number | undefined;
}

export type AuthSettings =
  { mode: 'local' } | { mode: 'jwt'; key: { secret?: string; jwksUrl?: string }; issuer?: string; audience?: string };

export interface AsrSettings {
  model?: string;
  baseUrl?: string;
  apiKey?: string;
  /** The form field in which the endpoint wants the language. */
  languageField?: 'language' | 'languages';
  /** A local program and its arguments. */
  command?: string[];
  /** A longer recording goes to the engine in parts. */
  splitSeconds?: number;
}

/** Any server with OpenAI's `/embeddings`. With no `baseUrl`, it is at `OPENAI_BASE_URL` and gets `OPENAI_API_KEY`. */
export type EmbeddingSettings = Pick<ModelSettings, 'model' | 'baseUrl' | 'apiKey' | 'headers'>;

export interface TracingSettings {
  /** Where spans are posted. */
  url: string;
  protocol: 'http/protobuf' | 'http/json';
  /** Whether spans hold what users, models and tools said. */
  content: boolean;
}

/** The environment over the config file over the defaults, checked. The class is the injection token. */
export abstract class Settings {
  abstract readonly role: Role;
  abstract readonly host: string;
  abstract readonly port: number;
  /** With no trailing slash. Read it when it is needed: with `PORT=0` it changes, as `port` does, once the server listens. */
  abstract readonly publicUrl: string;
  abstract readonly corsOrigins: string[];
  abstract readonly logLevel: LogLevel;
  /** An absolute path. */
  abstract readonly dataDir: string;
  /** `DATABASE_URL`, or the address of the private Postgres. */
  abstract readonly databaseUrl: string;
  /** Set where `databaseUrl` is a pooler in transaction mode: the address for whatever needs a session of its own. */
  abstract readonly directUrl: string | undefined;
  abstract readonly preparesStatements: boolean;
  abstract readonly poolSize: number;
  abstract readonly redisUrl: string | undefined;
  abstract readonly s3: { bucket: string; endpoint?: string; pathStyle?: boolean } | undefined;
  abstract readonly auth: AuthSettings;
  abstract readonly encryptionKey: string | undefined;
  abstract readonly instructions: string;
  abstract readonly stages: Record<StageName, StageSettings>;
  /** Lays an agent's own settings over the shared ones. */
  abstract readonly resolveAgent: (name: string, written: unknown) => AgentSettings | { faults: string[] };
  /** By the model's name. */
  abstract readonly prices: ReadonlyMap<string, Price>;
  abstract readonly asr: AsrSettings;
  abstract readonly embeddings: EmbeddingSettings | undefined;
  abstract readonly memory: boolean;
  abstract readonly titles: boolean;
  abstract readonly tracing: TracingSettings | undefined;
  abstract readonly concurrency: number;
  abstract readonly leaseMs: number;
  /** 0 for no limit. */
  abstract readonly runsPerMinute: number;
  abstract readonly limits: Limits;
}
