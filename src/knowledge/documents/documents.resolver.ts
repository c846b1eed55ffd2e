import { Args, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import type { Page, Schema } from '../../platform/index.js';
import type { Passage } from '../../sessions/index.js';
import { whyMayNotWrite } from './collection.js';
import type { Document } from './document-store.js';
import { DocumentsService } from './documents.service.js';

@Resolver('Document')
export class DocumentsResolver {
  constructor(private readonly service: DocumentsService) {}

  @Query()
  documents(
    @CurrentCaller() caller: Caller,
    @Args() args: Required<Schema.QueryDocumentsArgs>,
  ): Promise<Page<Document>> {
    return this.service.list(caller, args);
  }

  @Query()
  document(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<Document | undefined> {
    return this.service.find(caller, id);
  }

  @Mutation()
  putDocument(@CurrentCaller() caller: Caller, @Args('input') input: Schema.PutDocumentInput): Promise<Document> {
    return this.service.put(caller, input);
  }

  @Mutation()
  deleteDocument(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<boolean> {
    return this.service.delete(caller, id);
  }

  @ResolveField()
  mayDelete(@CurrentCaller() caller: Caller, @Parent() { scope }: Document): boolean {
    return whyMayNotWrite(caller, scope) === undefined;
  }

  @ResolveField()
  passages(@Parent() document: Document, @Args() args: Required<Schema.DocumentPassagesArgs>): Promise<Passage[]> {
    return this.service.passagesOf(document, args);
  }
}
