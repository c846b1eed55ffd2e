import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../../auth/index.js';
import type { Schema } from '../../../platform/index.js';
import { ConnectionsService } from './connections.service.js';

@Resolver()
export class ConnectionsResolver {
  constructor(private readonly service: ConnectionsService) {}

  @Query()
  connections(@CurrentCaller() caller: Caller): Promise<Schema.ServerConnection[]> {
    return this.service.list(caller);
  }

  @Mutation()
  disconnect(@CurrentCaller() caller: Caller, @Args('server') server: string): Promise<boolean> {
    return this.service.disconnect(caller, server);
  }

  @Mutation()
  completeSignIn(@CurrentCaller() caller: Caller, @Args('url') url: string): Promise<Schema.ServerConnection> {
    return this.service.completeSignIn(caller, url);
  }
}
