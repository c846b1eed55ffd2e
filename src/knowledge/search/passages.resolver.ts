import { Args, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller, RateLimiter } from '../../auth/index.js';
import { checkPageSize, type Schema, Settings } from '../../platform/index.js';
import type { Passage } from '../../sessions/index.js';
import { SignedUrls } from '../../storage/index.js';
import { KnowledgeSearch } from './knowledge-search.js';

@Resolver('PassageDocument')
export class PassagesResolver {
  constructor(
    private readonly search: KnowledgeSearch,
    private readonly rates: RateLimiter,
    private readonly urls: SignedUrls,
    private readonly settings: Settings,
  ) {}

  @Query()
  async searchKnowledge(
    @CurrentCaller() caller: Caller,
    @Args() { query, first }: Required<Schema.QuerySearchKnowledgeArgs>,
  ): Promise<Passage[]> {
    checkPageSize(first, 'first', this.settings.limits);
    await this.rates.count(caller, 'searchesPerMinute');
    return this.search.find(caller, query, first);
  }

  @ResolveField()
  url(@Parent() { id, url, attached }: Passage['document']): string | null {
    return attached ? this.urls.sign(id) : url;
  }
}
