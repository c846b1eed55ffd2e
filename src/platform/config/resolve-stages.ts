import type { AgentConfig, SettingsConfig, StageConfig } from './config-schema.js';
import { resolveEndpoint, sharedEndpoint } from './resolve-endpoint.js';
import { DEMO_MODEL, type ModelSettings, STAGE_NAMES, type StageName, type StageSettings } from './settings.js';
import type { Variables } from './variables.js';

const DEFAULT_TOOLS: Record<StageName, string[]> = { intent: [], execution: ['*'], organization: [] };

export const HOW_TO_NAME_A_MODEL =
  'Set TERCET_MODEL, with OPENAI_API_KEY for OpenAI or OPENAI_BASE_URL for any compatible server.';

const HOW_TO_USE_ANTHROPIC = 'For Anthropic, set TERCET_MODEL_API=anthropic.';

const KEY_HEADER = /^(?:authorization|(?:x-(?:goog-)?)?api-key)$/i;

interface Sources {
  variables: Variables;
  config: SettingsConfig;
  /** An agent's own settings, which win over all others. */
  agent?: { name: string; stages: AgentConfig['stages'] };
  contextTokens: number;
  /** Whether the demo model may stand in when no model is named at all. */
  demoByDefault: boolean;
}

export function resolveStages(sources: Sources): { stages: Record<StageName, StageSettings>; faults: string[] } {
  const stages = {
    intent: resolveStage('intent', sources),
    execution: resolveStage('execution', sources),
    organization: resolveStage('organization', sources),
  };
  const enabled = STAGE_NAMES.filter((name) => stages[name].enabled);

  if (enabled.every((name) => !stages[name].model)) {
    for (const stage of Object.values(stages)) stage.model = DEMO_MODEL;
    const fault = `TERCET_MODEL is not set. ${HOW_TO_NAME_A_MODEL} TERCET_MODEL=demo needs neither.`;
    return { stages, faults: sources.demoByDefault ? [] : [fault] };
  }

  const faults = enabled.flatMap((name) => faultsOf(name, stages[name], sources.variables));
  for (const stage of Object.values(stages)) stage.model ||= stages.execution.model;
  return { stages, faults: [...new Set(faults)] };
}

/** The agent's setting comes first, then the stage's own variable, its config, and the shared variable. */
function resolveStage(name: StageName, { variables, config, agent, contextTokens }: Sources): StageSettings {
  const prefix = `TERCET_${name.toUpperCase() as Uppercase<StageName>}` as const;
  const configured = config.stages?.[name] ?? {};
  const shared: StageConfig = {
    ...configured,
    model: variables[`${prefix}_MODEL`] ?? configured.model,
    baseUrl: variables[`${prefix}_BASE_URL`] ?? configured.baseUrl,
    apiKey: variables[`${prefix}_API_KEY`] ?? configured.apiKey,
  };
  const overrides = agent?.stages?.[name];
  const own = overrides ? overridden(shared, overrides, variables) : shared;
  const api = own.api ?? variables.TERCET_MODEL_API;
  const endpoint = resolveEndpoint({ ...own, api }, sharedEndpoint(variables), variables);
  const resolveFallback = (fallback: ModelSettings) => {
    const asked = { ...fallback, api: fallback.api ?? (fallback.baseUrl ? undefined : api) };
    return { ...fallback, ...resolveEndpoint(asked, endpoint, variables) };
  };
  return {
    ...own,
    ...endpoint,
    ...(overrides && { agent: agent.name }),
    model: own.model ?? variables.TERCET_MODEL ?? '',
    reasoningEffort: own.reasoningEffort ?? variables.TERCET_REASONING_EFFORT,
    enabled: own.enabled ?? true,
    tools: own.tools ?? DEFAULT_TOOLS[name],
    contextTokens: own.contextTokens ?? contextTokens,
    fallbacks: (own.fallbacks ?? []).map(resolveFallback),
  };
}

/** An agent that goes to another server takes along nothing that was meant for the shared one, least of all its key. */
function overridden(shared: StageConfig, overrides: StageConfig, variables: Variables): StageConfig {
  const given: StageConfig = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const sharedApi = shared.api ?? variables.TERCET_MODEL_API;
  const changesProvider = given.api !== undefined && (given.api === 'anthropic') !== (sharedApi === 'anthropic');
  if (!given.baseUrl && !changesProvider) return { ...(given.apiKey ? withoutCredentials(shared) : shared), ...given };
  const { enabled, prompt, tools, contextTokens, model, temperature, topP, maxTokens, maxCompletionTokens } = shared;
  return { enabled, prompt, tools, contextTokens, model, temperature, topP, maxTokens, maxCompletionTokens, ...given };
}

/** For an agent with a key of its own, whose requests must not go out under another. */
function withoutCredentials({ headers, fallbacks, ...stage }: StageConfig): StageConfig {
  const kept = headers && Object.fromEntries(Object.entries(headers).filter(([name]) => !KEY_HEADER.test(name)));
  const atSameEndpoint = fallbacks?.filter(
    ({ api, apiKey, baseUrl, headers: own }) => !api && !apiKey && !baseUrl && !own,
  );
  return { ...stage, headers: kept, fallbacks: atSameEndpoint };
}

function faultsOf(name: StageName, stage: StageSettings, variables: Variables): string[] {
  if (!stage.model) {
    return [
      `Stage "${name}" has no model. Set TERCET_MODEL, TERCET_${name.toUpperCase()}_MODEL or stages.${name}.model.`,
    ];
  }
  const elsewhere = stage.fallbacks.filter((fallback) => fallback.variables && fallback.variables !== stage.variables);
  return [stage, ...elsewhere].flatMap(({ model, apiKey, variables: pair }) => {
    if (model === DEMO_MODEL || !pair || apiKey || variables[`${pair}_BASE_URL`]) return [];
    const provider = pair === 'OPENAI' ? 'OpenAI' : 'Anthropic';
    const fault = `The model "${model}" has no endpoint. Set ${pair}_API_KEY for ${provider}, or ${pair}_BASE_URL for another server.`;
    return [pair === 'OPENAI' && variables.ANTHROPIC_API_KEY ? `${fault} ${HOW_TO_USE_ANTHROPIC}` : fault];
  });
}
