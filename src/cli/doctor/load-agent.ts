import { type AgentFunction, Agents, callAgentFunction, delegateFunction, functionOf } from '../../agent/index.js';
import type { TercetConfig } from '../../app/index.js';
import type { Caller } from '../../auth/index.js';
import { openAgent } from '../../eval/index.js';
import type { ChatFunction } from '../../llm/index.js';
import type { LoadedSettings } from '../../platform/config/index.js';
import {
  type AgentSettings,
  ConfigError,
  DEFAULT_AGENT,
  DEMO_MODEL,
  STAGE_NAMES,
  type StageName,
  TercetError,
} from '../../platform/index.js';
import { startThrowawayPostgres } from '../../platform/private-postgres/index.js';
import { ToolRegistry } from '../../tools/index.js';
import { type Finding, reasonOf } from './finding.js';

export type StageFunctions = Partial<Record<StageName, ChatFunction[]>>;

interface LoadedAgent {
  /** Undefined if the caller has no such agent, or its settings are wrong. */
  agent: AgentSettings | undefined;
  functions: StageFunctions;
  findings: Finding[];
}

/** The agent as it is for the caller, with the functions that each of its stages is sent. */
export async function loadAgent(
  config: TercetConfig,
  settings: LoadedSettings,
  name: string,
  caller: Caller,
): Promise<LoadedAgent> {
  let agent: AgentSettings;
  try {
    agent = await settingsOf(config, settings, name, caller);
  } catch (error) {
    const why = reasonOf((error instanceof TercetError && error.cause) || error);
    return { agent: undefined, functions: {}, findings: [{ part: 'agent', verdict: 'FAIL', detail: why }] };
  }
  const others = Object.keys(config.agents ?? {}).filter((other) => other !== name);
  const detail = `"${name}".${others.length > 0 ? ` With --agent, try the others too: ${others.join(', ')}.` : ''}`;
  const named: Finding[] = config.agents ? [{ part: 'agent', verdict: 'ok', detail }] : [];

  const models = Object.values(agent.stages)
    .filter(({ enabled }) => enabled)
    .flatMap((stage) => [stage, ...stage.fallbacks]);
  if (!config.agents && models.every(({ model }) => model === DEMO_MODEL))
    return { agent, functions: {}, findings: [] };
  const { functions, findings } = await loadFunctions(config, name, caller);
  return { agent, functions, findings: [...named, ...findings] };
}

async function settingsOf(
  config: TercetConfig,
  settings: LoadedSettings,
  name: string,
  caller: Caller,
): Promise<AgentSettings> {
  const written = new Map(Object.entries({ [DEFAULT_AGENT]: {}, ...config.agents })).get(name);
  const own =
    typeof written === 'function'
      ? await callAgentFunction(name, written as AgentFunction, caller, settings.limits)
      : written;
  if (!own)
    throw new Error(
      `There is no agent "${name}" for the caller ${JSON.stringify(caller)}. Check --agent and --caller.`,
    );
  const agent = settings.resolveAgent(name, own);
  if ('faults' in agent) throw new ConfigError(agent.faults);
  return agent;
}

/** Tools also come from modules and MCP servers, so this starts the agent, on a database that vanishes. */
async function loadFunctions(config: TercetConfig, name: string, caller: Caller): Promise<Omit<LoadedAgent, 'agent'>> {
  const postgres = startThrowawayPostgres();
  const hasPostgres = await postgres.then(Boolean, () => false);
  try {
    const tercet = await openAgent(config, { ...process.env, TERCET_LOG_LEVEL: 'silent' }, postgres);
    try {
      const { tools, delegates } = await tercet.app.get(Agents).resolve({ agent: name, caller, lineage: null });
      const functionsOf = (stage: StageName) => [
        ...tools.forStage(stage).map(functionOf),
        ...(stage === 'execution' ? delegates.map(delegateFunction) : []),
      ];
      const leftOut = [...tercet.app.get(ToolRegistry).leftOut.values()];
      return {
        functions: Object.fromEntries(STAGE_NAMES.map((stage) => [stage, functionsOf(stage)])),
        findings: leftOut.map((detail) => ({ part: 'tools', verdict: 'FAIL', detail })),
      };
    } finally {
      await tercet.close();
    }
  } catch (error) {
    const verdict = hasPostgres && (error instanceof ConfigError || error instanceof TercetError) ? 'FAIL' : 'note';
    const detail = `Not loaded, so the models are tried without them. ${reasonOf(error)}`;
    return { functions: {}, findings: [{ part: 'tools', verdict, detail }] };
  }
}
