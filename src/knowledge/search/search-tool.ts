import { z } from 'zod';
import type { Database, Limits } from '../../platform/index.js';
import { withMarks } from '../../sessions/index.js';
import { defineTool, type ToolDefinition } from '../../tools/index.js';
import { firstThatFit, passagesCard } from '../passages/passages-card.js';
import type { KnowledgeSearch } from './knowledge-search.js';

export const PASSAGES_FOR_MODEL = 5;

export function searchTool(search: KnowledgeSearch, database: Database, limits: Limits): ToolDefinition {
  return defineTool({
    name: 'search_knowledge',
    description: "Search the company's and the user's documents, such as help articles, policies and manuals.",
    input: z.object({ query: z.string().describe('A question, or the words to look for.') }),
    effect: 'read',
    untrusted: true,
    async execute({ query }, { caller, sessionId, rootSessionId }) {
      const found = firstThatFit(await search.find(caller, query, PASSAGES_FOR_MODEL), limits.inlineResultBytes);
      return passagesCard(await withMarks(database, rootSessionId ?? sessionId, found));
    },
  });
}
