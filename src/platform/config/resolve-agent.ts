import { didYouMean } from '../text/did-you-mean.js';
import { agentSchema, type SettingsConfig } from './config-schema.js';
import { resolveLimits } from './limits.js';
import { resolveStages } from './resolve-stages.js';
import { checkWritten } from './schema-faults.js';
import { type AgentSettings, DEFAULT_AGENT } from './settings.js';
import type { Variables } from './variables.js';

const MOST_AGENTS = 200;
/** With `ask_` before it, it is a function's name. */
const NAME = /^[a-z][\w-]{0,59}$/i;

interface Sources {
  variables: Variables;
  config: SettingsConfig;
  demoByDefault: boolean;
}

/** `written` is the agent's entry in the config, or what its function returned. No fault quotes a key. */
export function resolveAgent(name: string, written: unknown, sources: Sources): AgentSettings | { faults: string[] } {
  const faulty = (faults: string[]) => ({ faults: faults.map((fault) => `Agent "${name}": ${fault}`) });
  const { value: own, faults: shapeFaults } = checkWritten(agentSchema, written);
  if (!own) return faulty(shapeFaults.map(({ message }) => message));

  const { config } = sources;
  const ownLimits = Object.entries(own.limits ?? {}).filter(([, value]) => value !== undefined);
  const limits = resolveLimits({ ...config.limits, ...Object.fromEntries(ownLimits) });
  const agent = { name, stages: own.stages };
  const { stages, faults } = resolveStages({ ...sources, agent, contextTokens: limits.contextTokens });
  if (own.tools && !own.stages?.execution?.tools) stages.execution.tools = own.tools;

  const names = [DEFAULT_AGENT, ...Object.keys(config.agents ?? {})];
  const delegates = [...new Set(own.delegates)];
  for (const delegate of delegates.filter((each) => !names.includes(each))) {
    faults.push(`delegates names "${delegate}", which is not an agent.${didYouMean(delegate, names)}`);
  }
  if (faults.length > 0) return faulty(faults);

  const instructions = [config.instructions, own.instructions].filter(Boolean).join('\n\n');
  const { description = null, tools, askAfterUntrusted = config.askAfterUntrusted ?? false } = own;
  return { name, description, instructions, stages, tools, delegates, askAfterUntrusted, limits };
}

/** All that can be found at the start, which leaves out what the functions will return. */
export function agentFaults(sources: Sources): string[] {
  const entries = Object.entries(sources.config.agents ?? {});
  if (entries.length > MOST_AGENTS) {
    return [`There may be ${MOST_AGENTS} agents, not ${entries.length}. For one for each tenant, write a function.`];
  }
  return entries.flatMap(([name, written]) => {
    if (!NAME.test(name)) return [`Agent "${name}": a name is a letter and up to 59 more letters, digits, "_" or "-".`];
    const agent = typeof written === 'function' ? undefined : resolveAgent(name, written, sources);
    return agent && 'faults' in agent ? agent.faults : [];
  });
}
