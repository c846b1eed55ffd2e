import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Card } from './card.js';

@Resolver('Card')
export class CardResolver {
  /** A tool may return null, for "not found", and the field may not be. */
  @ResolveField()
  data(@Parent() { data }: Card): unknown {
    return data ?? {};
  }
}
