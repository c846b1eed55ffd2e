import { Inject, Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { hostname } from 'node:os';
import { AGENT_LIMITS, Database, LRUCache, newId, Repeater, Settings } from '../../platform/index.js';
import { isListed, ToolRegistry } from '../../tools/index.js';
import { AGENTS_CONFIG, type AgentsConfig } from './agents-config.js';
import { Agents } from './agents.js';

const LONGEST_INTERVAL_MS = 30_000;
/** A process that has missed this many reports is taken to be gone. */
const MISSED_REPORTS = 3;

// The main query's snapshot is from before the insert, which does no harm: it looks only at other processes.
const REPORT = `
  WITH ours AS (
    INSERT INTO tercet.agent_host ("processId", "isWorker", name, agent, fingerprints)
    SELECT $1, $2, $3, key, value FROM json_each($4)
    ON CONFLICT (agent, "processId") DO UPDATE SET "seenAt" = now()
    RETURNING agent, "startedAt"
  ), gone AS (
    DELETE FROM tercet.agent_host WHERE (agent, "processId") IN (
      SELECT agent, "processId" FROM tercet.agent_host
      WHERE "processId" <> $1 AND "seenAt" < now() - interval '1 day' - $5 * interval '1 millisecond' FOR UPDATE SKIP LOCKED)
  )
  SELECT agent, name, fingerprints FROM tercet.agent_host theirs JOIN ours USING (agent)
  WHERE "processId" <> $1 AND "seenAt" > now() - $6 * interval '1 millisecond'
    AND greatest(theirs."startedAt", ours."startedAt") < "seenAt" - $5 * interval '1 millisecond'`;

/** A hash for each part of an agent's settings. */
type Fingerprints = Record<string, string>;

/** Keeps a list of which process knows which agents, and warns when two go on running one with different settings. */
@Injectable()
export class AgentHosts implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Agents');
  private readonly processId = newId();
  private readonly intervalMs: number;
  private readonly repeater: Repeater;
  private readonly warned: LRUCache<string, true>;
  private ours: Record<string, Fingerprints> = {};

  constructor(
    @Inject(AGENTS_CONFIG) private readonly config: AgentsConfig,
    private readonly agents: Agents,
    private readonly registry: ToolRegistry,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {
    const { deployMs } = settings.limits;
    this.intervalMs = Math.min(LONGEST_INTERVAL_MS, Math.max(deployMs / 10, 200));
    this.repeater = new Repeater(AgentHosts.name, this.intervalMs, () => this.report());
    this.warned = new LRUCache({ max: 1000, ttl: deployMs });
  }

  onApplicationBootstrap(): void {
    this.ours = Object.fromEntries(this.agents.names.map((name) => [name, this.fingerprintsOf(name)]));
    this.repeater.start();
  }

  onModuleDestroy(): void {
    void this.repeater.stop();
  }

  private async report(): Promise<void> {
    const { role, limits } = this.settings;
    const us = [this.processId, role !== 'api', `${hostname()} (pid ${process.pid})`, JSON.stringify(this.ours)];
    const others = await this.database.query<{ agent: string; name: string; fingerprints: Fingerprints }>(REPORT, [
      ...us,
      limits.deployMs,
      this.intervalMs * MISSED_REPORTS,
    ]);
    for (const { agent, name, fingerprints } of others) {
      const parts = Object.entries(this.ours[agent] ?? {}).filter(([part, hash]) => fingerprints[part] !== hash);
      if (parts.length === 0 || this.warned.has(agent)) continue;
      this.warned.set(agent, true);
      this.logger.warn(
        `This process and ${name} have run the agent "${agent}" with different settings for longer than a deploy takes ` +
          `(limits.deployMs). They differ in: ${parts.map(([part]) => part).join(', ')}. Either may take its runs. ` +
          'Give them the same config, or give the two agents different names.',
      );
    }
  }

  /** Keys, headers and addresses are left out: they may rightly differ, and nothing of a key belongs in a row. */
  private fingerprintsOf(name: string): Fingerprints {
    const written = this.config.agents?.[name] ?? {};
    const own = this.agents.fixedSettingsOf(name);
    const { instructions, stages, limits } = own ?? this.settings;
    const tools = this.registry.localTools.filter((tool) => isListed(own?.tools, tool.name));
    const parts = {
      instructions,
      stages,
      limits: AGENT_LIMITS.map((limit) => limits[limit]),
      tools: tools.map((tool) => JSON.stringify([tool.name, tool.description, tool.effect, tool.inputSchema])).sort(),
      delegates: own?.delegates ?? [],
      askAfterUntrusted: own?.askAfterUntrusted ?? false,
      function: typeof written === 'function' ? written.toString() : '',
    };
    return Object.fromEntries(Object.entries(parts).map(([part, value]) => [part, hashOf(value)]));
  }
}

function hashOf(value: unknown): string {
  const json = JSON.stringify(value, (key, field: unknown) =>
    ['apiKey', 'headers', 'baseUrl', 'variables'].includes(key) ? undefined : field,
  );
  return createHash('sha256').update(json).digest('base64url').slice(0, 12);
}
