import { type DynamicModule, Module } from '@nestjs/common';
import { Database, Settings } from '../platform/index.js';
import { ToolRegistry } from '../tools/index.js';
import { KnowledgeModule } from './knowledge.module.js';
import { Memories } from './memory/memories.js';
import { memoryTools } from './memory/memory-tools.js';
import { SessionSearch } from './memory/session-search.js';
import { KnowledgeSearch } from './search/knowledge-search.js';
import { searchTool } from './search/search-tool.js';

export interface KnowledgeConfig {
  /** Gives the model `search_knowledge`. */
  knowledge?: boolean | undefined;
}

@Module({})
export class KnowledgeToolsModule {
  static register({ knowledge }: KnowledgeConfig): DynamicModule {
    const useFactory = (
      registry: ToolRegistry,
      search: KnowledgeSearch,
      memories: Memories,
      sessions: SessionSearch,
      database: Database,
      { limits, memory }: Settings,
    ) => {
      if (knowledge) registry.add(searchTool(search, database, limits));
      if (memory) for (const tool of memoryTools(memories, sessions, limits)) registry.add(tool);
    };
    const inject = [ToolRegistry, KnowledgeSearch, Memories, SessionSearch, Database, Settings];
    return {
      module: KnowledgeToolsModule,
      imports: [KnowledgeModule],
      providers: [{ provide: 'knowledge tools', inject, useFactory }],
    };
  }
}
