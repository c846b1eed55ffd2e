import { Inject } from '@nestjs/common';
import { Query, Resolver } from '@nestjs/graphql';
import { AdminOnly } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
import { stageValue } from '../../sessions/index.js';
import { ToolRegistry } from '../../tools/index.js';
import { STAGES, type Stages } from './agent.js';

@Resolver()
export class StagesResolver {
  constructor(
    @Inject(STAGES) private readonly all: Stages,
    private readonly registry: ToolRegistry,
  ) {}

  @Query()
  @AdminOnly()
  stages(): Schema.StageInfo[] {
    return Object.values(this.all).map((stage) => ({
      stage: stageValue(stage.name),
      enabled: stage.enabled,
      model: stage.model.name,
      tools: this.registry.forStage(stage.name).map((tool) => tool.name),
    }));
  }
}
