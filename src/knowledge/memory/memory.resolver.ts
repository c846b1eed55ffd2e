import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller, ownerOf, RateLimiter } from '../../auth/index.js';
import { checkPageSize, parseId, type Schema, Settings } from '../../platform/index.js';
import type { Session } from '../../sessions/index.js';
import { Memories, type Memory } from './memories.js';
import { SessionSearch } from './session-search.js';

@Resolver()
export class MemoryResolver {
  constructor(
    private readonly store: Memories,
    private readonly search: SessionSearch,
    private readonly rates: RateLimiter,
    private readonly settings: Settings,
  ) {}

  @Query()
  memories(@CurrentCaller() caller: Caller): Promise<Memory[]> {
    return this.store.list(ownerOf(caller));
  }

  @Query()
  async searchSessions(
    @CurrentCaller() caller: Caller,
    @Args() { query, first }: Required<Schema.QuerySearchSessionsArgs>,
  ): Promise<Session[]> {
    checkPageSize(first, 'first', this.settings.limits);
    await this.rates.count(caller, 'chatSearchesPerMinute');
    return this.search.find(ownerOf(caller), query, first);
  }

  @Mutation()
  deleteMemory(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<boolean> {
    return this.store.delete(ownerOf(caller), parseId(id, 'The memory id'));
  }
}
