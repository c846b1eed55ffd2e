import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Attachment } from '../../storage/index.js';
import type { StoredCard } from '../entities/tool-call.entity.js';
import { Loaders } from './loaders.js';

@Resolver('Card')
export class CardsResolver {
  constructor(private readonly loaders: Loaders) {}

  @ResolveField()
  images(@Parent() { imageIds }: StoredCard): Promise<Attachment[]> {
    return Promise.all((imageIds ?? []).map((id) => this.loaders.attachment.load(id)));
  }
}
