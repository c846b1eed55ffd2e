import { z } from 'zod';
import { LONGEST_TIMER_MS } from '../time/longest-timer.js';
import { AGENT_LIMITS, DEFAULT_LIMITS, type Limits } from './limits.js';
import { closedObject } from './schema-faults.js';
import type { EmbeddingSettings, ModelSettings, Price, StageName, StageSettings } from './settings.js';
import { httpUrl } from './urls.js';
import { modelApi, reasoningEffort } from './variables.js';

export interface StageConfig extends Partial<Omit<StageSettings, 'fallbacks' | 'variables' | 'agent'>> {
  /** Tried in order when the model fails. One with no `baseUrl` is at the stage's own endpoint. */
  fallbacks?: ModelSettings[];
}

/** One agent. What it leaves out is as at the top level of the config. */
export interface AgentConfig {
  /** For users who choose an agent, and for the models of those that may delegate to it. */
  description?: string;
  /** They follow the shared ones. */
  instructions?: string;
  stages?: Partial<Record<StageName, StageConfig>>;
  /** The only tools that it may use, by name; `*` matches any run of characters. */
  tools?: string[];
  /** The agents to which it may hand a task. */
  delegates?: string[];
  /** Once the session has read untrusted text, every call but a `read` needs approval. */
  askAfterUntrusted?: boolean;
  limits?: Partial<Pick<Limits, (typeof AGENT_LIMITS)[number]>>;
}

/** The part of the config that becomes `Settings`. */
export interface SettingsConfig {
  /** Given to all three stages: who the assistant is, and the rules of the house. */
  instructions?: string;
  stages?: Partial<Record<StageName, StageConfig>>;
  /** Once a session has read untrusted text, every call but a `read` needs approval. */
  askAfterUntrusted?: boolean;
  limits?: Partial<Limits>;
  /** Gives the model `remember`, `forget` and `search_conversations`, and what it has remembered. */
  memory?: boolean | undefined;
  /** Has a model write each session's title, after its first answer. */
  titles?: boolean | undefined;
  /** The model that grades a scenario's `judge` expectations. */
  judge?: ModelSettings | undefined;
  /** Adds search by meaning to the search of documents. It needs pgvector. */
  embeddings?: EmbeddingSettings | undefined;
  /** By the model's name. */
  prices?: Record<string, Price>;
  /** A function is called later, for each caller. */
  agents?: Record<string, AgentConfig | ((...args: never[]) => unknown)>;
}

const count = z.int().positive();
/** `process.env.KEY` is as often empty as unset. */
const optionalText = z.string().transform((value) => value.trim() || undefined);

const model = closedObject({
  model: z.string().min(1),
  api: modelApi.optional(),
  baseUrl: optionalText.pipe(httpUrl.optional()).optional(),
  apiKey: optionalText.optional(),
  headers: z.record(z.string(), z.string()).optional(),
  reasoningEffort: reasoningEffort.optional(),
  temperature: z.number().min(0).max(2).optional(),
  topP: z.number().min(0).max(1).optional(),
  maxTokens: count.optional(),
  maxCompletionTokens: count.optional(),
  extraBody: z.record(z.string(), z.unknown()).optional(),
  images: z.enum(['data', 'url', 'none']).optional(),
  streamUsage: z.boolean().optional(),
  requiresReasoning: z.boolean().optional(),
  retries: z.int().min(0).optional(),
});

const stage = {
  ...model.shape,
  model: optionalText.optional(),
  enabled: z.boolean().optional(),
  prompt: z.string().min(1).optional(),
  tools: z.array(z.string().min(1)).optional(),
  contextTokens: count.optional(),
  fallbacks: z.array(model).optional(),
};

const CENTURY_MS = 100 * 365 * 24 * 3_600_000;
/** Some limits become timers, and some are added to the present time, which must then still be a date. */
const LARGEST: Record<string, number> = {
  runWorkingMs: LONGEST_TIMER_MS,
  modelFirstTokenMs: LONGEST_TIMER_MS,
  modelSilenceMs: LONGEST_TIMER_MS,
  toolTimeoutMs: LONGEST_TIMER_MS,
  transcriptionMs: LONGEST_TIMER_MS,
  documentReadMs: LONGEST_TIMER_MS,
  configFunctionMs: LONGEST_TIMER_MS,
  deployMs: LONGEST_TIMER_MS,
  deliveryTimeoutMs: LONGEST_TIMER_MS,
  deliveryRetryMs: CENTURY_MS,
  failedDeliveryMs: CENTURY_MS,
  backgroundTimeoutMs: LONGEST_TIMER_MS,
  callbackTimeoutMs: CENTURY_MS,
  delegationDepth: 10,
  delegationMs: CENTURY_MS,
  approvalLifeMs: CENTURY_MS,
  unattachedUploadMs: CENTURY_MS,
};
const limitsOf = (names: readonly string[]) =>
  closedObject(
    Object.fromEntries(names.map((name) => [name, (LARGEST[name] ? count.max(LARGEST[name]) : count).optional()])),
  );

const stages = closedObject({
  intent: closedObject(stage).optional(),
  execution: closedObject({
    ...stage,
    enabled: z.literal(true, 'must be true: execution is the one stage that cannot be turned off').optional(),
  }).optional(),
  organization: closedObject(stage).optional(),
});

export const agentSchema = closedObject({
  description: z.string().max(1000).optional(),
  instructions: z.string().optional(),
  stages: stages.optional(),
  tools: z.array(z.string("must be a tool's name. Define the tool at the top level").min(1)).optional(),
  delegates: z.array(z.string()).max(20).optional(),
  askAfterUntrusted: z.boolean().optional(),
  limits: limitsOf(AGENT_LIMITS).optional(),
});

const money = z.number().min(0).optional();
const price = closedObject({ input: money, cachedInput: money, output: money, audioMinute: money });

const aFunction = z.custom<() => unknown>((value) => typeof value === 'function', 'must be a function');

/** The module that takes it knows what belongs inside. */
const checkedElsewhere = z.unknown().optional();

export const configSchema = closedObject({
  instructions: z.string().optional(),
  stages: stages.optional(),
  limits: limitsOf(Object.keys(DEFAULT_LIMITS)).optional(),
  agents: z.record(z.string(), z.custom<AgentConfig>()).optional(),
  askAfterUntrusted: z.boolean().optional(),
  beforeRun: aFunction.optional(),
  refreshCaller: aFunction.optional(),
  schedules: z.boolean().optional(),
  knowledge: z.boolean().optional(),
  embeddings: model.pick({ model: true, baseUrl: true, apiKey: true, headers: true }).optional(),
  memory: z.boolean().optional(),
  titles: z.boolean().optional(),
  judge: model.optional(),
  on: checkedElsewhere,
  webhooks: checkedElsewhere,
  prices: z.record(z.string(), price).optional(),
  budgets: aFunction.optional(),
  identify: aFunction.optional(),
  modules: z.array(z.custom(Boolean, 'must be a Nest module')).optional(),
  tools: z.array(checkedElsewhere).optional(),
  calendar: z.boolean().optional(),
  files: checkedElsewhere,
  mcpServers: z.record(z.string(), checkedElsewhere).optional(),
});
