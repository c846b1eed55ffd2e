import type { SettingsConfig, StageConfig } from './config-schema.js';
import { DEMO_MODEL, type ModelSettings, STAGE_NAMES, type StageName, type StageSettings } from './settings.js';
import type { Variables } from './variables.js';

const DEFAULT_TOOLS: Record<StageName, string[]> = { intent: [], execution: ['*'], organization: [] };

export const HOW_TO_NAME_A_MODEL =
  'Set TERCET_MODEL, with OPENAI_API_KEY for OpenAI or OPENAI_BASE_URL for any compatible server.';

interface Sources {
  variables: Variables;
  config: SettingsConfig;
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

  const faults = enabled.flatMap((name) => faultsOf(name, stages[name]));
  for (const stage of Object.values(stages)) stage.model ||= stages.execution.model;
  return { stages, faults: [...new Set(faults)] };
}

/** What names a stage beats what is shared: its own variable, then its config, then the shared variable. */
function resolveStage(name: StageName, { variables, config, contextTokens }: Sources): StageSettings {
  const own: StageConfig = config.stages?.[name] ?? {};
  const prefix = `TERCET_${name.toUpperCase() as Uppercase<StageName>}` as const;
  const ownUrl = variables[`${prefix}_BASE_URL`] ?? own.baseUrl;
  const endpoint = {
    baseUrl: ownUrl ?? variables.OPENAI_BASE_URL,
    // The shared key is for the shared endpoint. Sent to another, it would be in a stranger's hands.
    apiKey: variables[`${prefix}_API_KEY`] ?? own.apiKey ?? (ownUrl ? undefined : variables.OPENAI_API_KEY),
    headers: own.headers,
  };
  const atEndpoint = (fallback: ModelSettings): ModelSettings => ({
    ...fallback,
    baseUrl: endpoint.baseUrl,
    apiKey: fallback.apiKey ?? endpoint.apiKey,
    headers: fallback.headers ?? endpoint.headers,
  });
  return {
    ...own,
    ...endpoint,
    model: variables[`${prefix}_MODEL`] ?? own.model ?? variables.TERCET_MODEL ?? '',
    enabled: own.enabled ?? true,
    tools: own.tools ?? DEFAULT_TOOLS[name],
    contextTokens: own.contextTokens ?? contextTokens,
    fallbacks: (own.fallbacks ?? []).map((fallback) => (fallback.baseUrl ? fallback : atEndpoint(fallback))),
  };
}

function faultsOf(name: StageName, stage: StageSettings): string[] {
  if (!stage.model) {
    return [
      `Stage "${name}" has no model. Set TERCET_MODEL, TERCET_${name.toUpperCase()}_MODEL or stages.${name}.model.`,
    ];
  }
  if (stage.model === DEMO_MODEL || stage.baseUrl || stage.apiKey) return [];
  return [
    `The model "${stage.model}" has no endpoint. Set OPENAI_API_KEY for OpenAI, or OPENAI_BASE_URL for another server.`,
  ];
}
