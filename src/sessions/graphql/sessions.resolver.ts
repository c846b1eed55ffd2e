import { Args, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import type { Page, Schema } from '../../platform/index.js';
import type { Message } from '../entities/message.entity.js';
import type { Run } from '../entities/run.entity.js';
import type { Session } from '../entities/session.entity.js';
import { SessionsService } from '../sessions.service.js';
import { Loaders } from './loaders.js';

@Resolver('Session')
export class SessionsResolver {
  constructor(
    private readonly service: SessionsService,
    private readonly loaders: Loaders,
  ) {}

  @Query()
  session(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<Session | null> {
    return this.service.find(caller, id);
  }

  @Query()
  sessions(@CurrentCaller() caller: Caller, @Args() args: Required<Schema.QuerySessionsArgs>): Promise<Page<Session>> {
    return this.service.list(caller, args.first, args.after);
  }

  @Mutation()
  markSessionSeen(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<boolean> {
    return this.service.markSeen(caller, id);
  }

  @Mutation()
  renameSession(@CurrentCaller() caller: Caller, @Args() args: Schema.MutationRenameSessionArgs): Promise<Session> {
    return this.service.rename(caller, args.id, args.title);
  }

  @ResolveField()
  messages(@Parent() session: Session, @Args() args: Required<Schema.SessionMessagesArgs>): Promise<Page<Message>> {
    return this.service.messagesOf(session, args.last, args.before);
  }

  @ResolveField()
  activeRun(@Parent() { queue: [oldest] }: Session): Promise<Run> | null {
    return oldest ? this.loaders.run.load(oldest) : null;
  }

  @ResolveField()
  eventCursor(@Parent() session: Session): Promise<number> {
    return this.service.eventCursorOf(session);
  }
}
