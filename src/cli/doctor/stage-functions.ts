import { openAgent } from '../../eval/index.js';
import type { ChatFunction } from '../../llm/index.js';
import { ConfigError, STAGE_NAMES, type StageName } from '../../platform/index.js';
import { startThrowawayPostgres } from '../../platform/private-postgres/index.js';
import type { TercetConfig } from '../../app/index.js';
import { ToolRegistry } from '../../tools/index.js';
import { type Finding, reasonOf } from './finding.js';

interface StageFunctions {
  functions: Partial<Record<StageName, ChatFunction[]>>;
  findings: Finding[];
}

/** Tools also come from modules and MCP servers, so this starts the agent, on a database that vanishes. */
export async function stageFunctions(config: TercetConfig): Promise<StageFunctions> {
  const postgres = startThrowawayPostgres();
  const hasPostgres = await postgres.then(Boolean, () => false);
  try {
    const tercet = await openAgent(config, { ...process.env, TERCET_LOG_LEVEL: 'silent' }, postgres);
    try {
      const registry = tercet.app.get(ToolRegistry);
      const functionsOf = (stage: StageName) =>
        registry
          .forStage(stage)
          .map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema }));
      return {
        functions: Object.fromEntries(STAGE_NAMES.map((stage) => [stage, functionsOf(stage)])),
        findings: [...registry.leftOut.values()].map((detail) => ({ part: 'tools', verdict: 'FAIL', detail })),
      };
    } finally {
      await tercet.close();
    }
  } catch (error) {
    const verdict = hasPostgres && error instanceof ConfigError ? 'FAIL' : 'note';
    const detail = `Not loaded, so the models are tried without them. ${reasonOf(error)}`;
    return { functions: {}, findings: [{ part: 'tools', verdict, detail }] };
  }
}
