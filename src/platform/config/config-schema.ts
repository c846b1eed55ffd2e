import { z } from 'zod';
import { LONGEST_TIMER_MS } from '../time/longest-timer.js';
import { DEFAULT_LIMITS, type Limits } from './limits.js';
import { closedObject } from './schema-faults.js';
import type { ModelSettings, StageName, StageSettings } from './settings.js';
import { httpUrl } from './urls.js';
import { modelApi, reasoningEffort } from './variables.js';

export interface StageConfig extends Partial<Omit<StageSettings, 'fallbacks' | 'variables'>> {
  /** Tried in order when the model fails. One with no `baseUrl` is at the stage's own endpoint. */
  fallbacks?: ModelSettings[];
}

/** The part of the config that becomes `Settings`. */
export interface SettingsConfig {
  /** Given to all three stages: who the assistant is, and the rules of the house. */
  instructions?: string;
  stages?: Partial<Record<StageName, StageConfig>>;
  limits?: Partial<Limits>;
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
  approvalLifeMs: CENTURY_MS,
  unattachedUploadMs: CENTURY_MS,
};
const limits = Object.fromEntries(
  Object.keys(DEFAULT_LIMITS).map((name) => [name, (LARGEST[name] ? count.max(LARGEST[name]) : count).optional()]),
);

/** The module that takes it knows what belongs inside. */
const checkedElsewhere = z.unknown().optional();

export const configSchema = closedObject({
  instructions: z.string().optional(),
  stages: closedObject({
    intent: closedObject(stage).optional(),
    execution: closedObject({
      ...stage,
      enabled: z.literal(true, 'must be true: execution is the one stage that cannot be turned off').optional(),
    }).optional(),
    organization: closedObject(stage).optional(),
  }).optional(),
  limits: closedObject(limits).optional(),
  identify: z.custom((value) => typeof value === 'function', 'must be a function').optional(),
  modules: z.array(z.custom(Boolean, 'must be a Nest module')).optional(),
  tools: z.array(checkedElsewhere).optional(),
  calendar: z.boolean().optional(),
  files: checkedElsewhere,
  mcpServers: z.record(z.string(), checkedElsewhere).optional(),
});
