import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { AgentModule } from '../../agent/index.js';
import { EventStreams, GraphqlModule } from '../../platform/index.js';
import { SessionsModule } from '../../sessions/index.js';
import { AgentsController } from './agents.controller.js';
import { OpenApiController } from './openapi/openapi.controller.js';
import { RunEventsController } from './run-events.controller.js';
import { RunView } from './run-view.js';
import { RunsController } from './runs.controller.js';

@Module({
  imports: [AgentModule, SessionsModule, GraphqlModule, DiscoveryModule],
  controllers: [AgentsController, RunsController, RunEventsController, OpenApiController],
  providers: [RunView, EventStreams],
})
export class RestModule {}
