import { type DynamicModule, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AgentModule, Agents } from '../agent/index.js';
import { DEMO_MODEL, Settings } from '../platform/index.js';
import { SessionsModule } from '../sessions/index.js';
import { ToolRegistry } from '../tools/index.js';
import { scheduleTools } from './schedule-tools.js';
import { Schedule } from './schedule.entity.js';
import { Scheduler } from './scheduler.js';
import { SchedulesResolver } from './schedules.resolver.js';
import { SchedulesService } from './schedules.service.js';

export interface SchedulesConfig {
  /** Gives the model `create_schedule`, `list_schedules` and `delete_schedule`. By default only the demo model has them. */
  schedules?: boolean | undefined;
}

@Module({})
export class SchedulesModule {
  static register({ schedules }: SchedulesConfig): DynamicModule {
    const useFactory = (service: SchedulesService, agents: Agents, registry: ToolRegistry, { stages }: Settings) => {
      const tools = (schedules ?? stages.execution.model === DEMO_MODEL) ? scheduleTools(service, agents) : [];
      // Unasked for, they give way to a team's own tools of those names.
      for (const tool of tools) if (schedules || !registry.find(tool.name)) registry.add(tool);
    };
    return {
      module: SchedulesModule,
      global: true,
      imports: [AgentModule, SessionsModule, TypeOrmModule.forFeature([Schedule])],
      providers: [
        SchedulesService,
        SchedulesResolver,
        Scheduler,
        { provide: 'schedule tools', inject: [SchedulesService, Agents, ToolRegistry, Settings], useFactory },
      ],
      exports: [SchedulesService],
    };
  }
}
