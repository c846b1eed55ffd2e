import { Module } from '@nestjs/common';
import { LedgerModule } from '../ledger/index.js';
import { StorageModule } from '../storage/index.js';
import { DocumentStore } from './documents/document-store.js';
import { DocumentsResolver } from './documents/documents.resolver.js';
import { DocumentsService } from './documents/documents.service.js';
import { FolderIngest } from './documents/folder-ingest.js';
import { Embeddings } from './indexing/embeddings.js';
import { IndexBatches } from './indexing/index-batches.js';
import { Indexer } from './indexing/indexer.js';
import { Memories } from './memory/memories.js';
import { MemoryResolver } from './memory/memory.resolver.js';
import { SessionSearch } from './memory/session-search.js';
import { KnowledgeSearch } from './search/knowledge-search.js';
import { PassagesResolver } from './search/passages.resolver.js';

@Module({
  imports: [LedgerModule, StorageModule],
  providers: [
    DocumentStore,
    DocumentsService,
    DocumentsResolver,
    FolderIngest,
    Embeddings,
    IndexBatches,
    Indexer,
    KnowledgeSearch,
    PassagesResolver,
    Memories,
    SessionSearch,
    MemoryResolver,
  ],
  exports: [DocumentStore, KnowledgeSearch, Memories, SessionSearch],
})
export class KnowledgeModule {}
