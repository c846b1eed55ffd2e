import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { type AgentSettings, STAGE_NAMES } from '../../platform/index.js';
import { ToolRegistry } from '../../tools/index.js';
import { Agents } from './agents.js';

/** Warns at the start of each tool that may take longer than its run: the call would succeed, and the run then fail. */
@Injectable()
export class TimeoutWarnings implements OnApplicationBootstrap {
  private readonly logger = new Logger('Agents');

  constructor(
    private readonly agents: Agents,
    private readonly registry: ToolRegistry,
  ) {}

  onApplicationBootstrap(): void {
    for (const name of this.agents.names) {
      // An agent that is a function has no tools or limits until it is called.
      const agent = this.agents.fixedSettingsOf(name);
      if (agent) this.check(agent);
    }
  }

  private check(agent: AgentSettings): void {
    const { runWorkingMs } = agent.limits;
    const tools = new Set(STAGE_NAMES.flatMap((stage) => this.registry.forStage(stage, agent)));
    const slow = [...tools].filter(({ timeoutMs, runsAs }) => timeoutMs > runWorkingMs && !runsAs);
    if (slow.length === 0) return;
    const names = slow.map(({ name, timeoutMs }) => `"${name}" (${timeoutMs} ms)`).join(', ');
    this.logger.warn(
      `A run of the agent "${agent.name}" may work for ${runWorkingMs} ms (limits.runWorkingMs), which is less than the timeout of ${names}. A call that takes longer fails its run. Raise the limit, or lower the tool's timeoutMs.`,
    );
  }
}
