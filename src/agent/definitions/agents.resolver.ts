import { Args, Query, Resolver } from '@nestjs/graphql';
import { AdminOnly, type Caller, CurrentCaller } from '../../auth/index.js';
import { DEFAULT_AGENT, type Schema, Settings, STAGE_NAMES } from '../../platform/index.js';
import { stageValue } from '../../sessions/index.js';
import { ToolRegistry } from '../../tools/index.js';
import { Agents } from './agents.js';

@Resolver()
export class AgentsResolver {
  constructor(
    private readonly service: Agents,
    private readonly registry: ToolRegistry,
    private readonly settings: Settings,
  ) {}

  @Query()
  agents(@CurrentCaller() caller: Caller): Promise<Schema.Agent[]> {
    return this.service.list(caller);
  }

  @Query()
  @AdminOnly()
  async stages(@CurrentCaller() admin: Caller, @Args('agent') name?: string | null): Promise<Schema.StageInfo[]> {
    const definition = await (name == null ? this.service.find(DEFAULT_AGENT, admin) : this.service.get(name, admin));
    const settings = definition?.settings ?? this.settings;
    const tools = await this.registry.toolsOf(admin, settings);
    return STAGE_NAMES.map((stage) => ({
      stage: stageValue(stage),
      enabled: settings.stages[stage].enabled,
      model: settings.stages[stage].model,
      tools: tools.forStage(stage).map((tool) => tool.name),
    }));
  }
}
