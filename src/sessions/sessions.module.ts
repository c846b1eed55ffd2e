import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { WakeupsModule } from '../platform/index.js';
import { StorageModule } from '../storage/index.js';
import { AdminResolver } from './admin/admin.resolver.js';
import { AdminService } from './admin/admin.service.js';
import { ApprovalsService } from './approvals.service.js';
import { Approval } from './entities/approval.entity.js';
import { Message } from './entities/message.entity.js';
import { ModelCall } from './entities/model-call.entity.js';
import { Run } from './entities/run.entity.js';
import { Session } from './entities/session.entity.js';
import { Todo } from './entities/todo.entity.js';
import { ToolCall } from './entities/tool-call.entity.js';
import { EventHub } from './events/event-hub.js';
import { EventReader } from './events/event-reader.js';
import { ApprovalsResolver } from './graphql/approvals.resolver.js';
import { CardsResolver } from './graphql/cards.resolver.js';
import { EventsResolver } from './graphql/events.resolver.js';
import { Loaders } from './graphql/loaders.js';
import { MessagesResolver } from './graphql/messages.resolver.js';
import { RunsResolver } from './graphql/runs.resolver.js';
import { SessionsResolver } from './graphql/sessions.resolver.js';
import { ToolCallsResolver } from './graphql/tool-calls.resolver.js';
import { RunsService } from './runs.service.js';
import { SessionsService } from './sessions.service.js';
import { StandingApprovals } from './standing/standing-approvals.js';
import { StandingResolver } from './standing/standing.resolver.js';

const SERVICES = [Loaders, SessionsService, RunsService, ApprovalsService, StandingApprovals, EventHub, EventReader];

@Module({
  imports: [
    TypeOrmModule.forFeature([Session, Run, Message, ToolCall, Approval, Todo, ModelCall]),
    WakeupsModule,
    StorageModule,
  ],
  providers: [
    ...SERVICES,
    SessionsResolver,
    MessagesResolver,
    RunsResolver,
    ToolCallsResolver,
    CardsResolver,
    ApprovalsResolver,
    StandingResolver,
    EventsResolver,
    AdminService,
    AdminResolver,
  ],
  exports: SERVICES,
})
export class SessionsModule {}
