import { Inject } from '@nestjs/common';
import { Query, Resolver } from '@nestjs/graphql';
import { AdminOnly } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
import { stageValue } from '../../sessions/index.js';
import { STAGES, type Stages } from './stage.js';

@Resolver()
export class StagesResolver {
  constructor(@Inject(STAGES) private readonly all: Stages) {}

  @Query()
  @AdminOnly()
  stages(): Schema.StageInfo[] {
    return Object.values(this.all).map((stage) => ({
      stage: stageValue(stage.name),
      enabled: stage.enabled,
      model: stage.model.name,
      tools: stage.tools().map((tool) => tool.name),
    }));
  }
}
