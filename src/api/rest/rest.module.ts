import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { AgentModule } from '../../agent/index.js';
import { EventStreams, GraphqlModule } from '../../platform/index.js';
import { SessionsModule } from '../../sessions/index.js';
import { AgentsController } from './agents.controller.js';
import { ApprovalsController } from './approvals.controller.js';
import { OpenApiController } from './openapi/openapi.controller.js';
import { RunEventsController } from './run-events.controller.js';
import { SchedulesController } from './schedules.controller.js';
import { SessionsController } from './sessions.controller.js';
import { TasksController } from './tasks.controller.js';
import { Views } from './views.js';
import { RunsController } from './runs.controller.js';

@Module({
  imports: [AgentModule, SessionsModule, GraphqlModule, DiscoveryModule],
  controllers: [
    AgentsController,
    RunsController,
    RunEventsController,
    SessionsController,
    ApprovalsController,
    TasksController,
    SchedulesController,
    OpenApiController,
  ],
  providers: [Views, EventStreams],
})
export class RestModule {}
