import MiniSearch from 'minisearch';
import { termsOf } from '../platform/index.js';
import { parameterNames } from '../platform/json-schema/index.js';
import type { Tool } from './tool.js';

const QUERY_CHARS = 2000;

/** Finds tools by the words of their names, descriptions and parameters, ranked with BM25. */
export class ToolIndex {
  private readonly tools: Tool[];
  private readonly index = new MiniSearch({
    fields: ['name', 'description', 'parameters'],
    tokenize: termsOf,
    searchOptions: { boost: { name: 2, parameters: 0.5 } },
  });

  constructor(tools: Tool[]) {
    this.tools = tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    this.index.addAll(
      this.tools.map(({ name, description, inputSchema }, id) => ({
        id,
        name,
        description,
        parameters: parameterNames(inputSchema).join(' '),
      })),
    );
  }

  /** Best first, and the same in every process. A tool that the query is the very name of comes before all others. */
  search(query: string, most: number): Tool[] {
    const named = this.tools.filter(({ name }) => name === query.trim());
    const found = this.index
      .search(query.slice(0, QUERY_CHARS))
      // MiniSearch multiplies by the number of terms found, which lets a sentence's small words outvote its rare one.
      .map(({ id, score, queryTerms }) => ({ id: id as number, score: score / queryTerms.length }))
      .sort((a, b) => b.score - a.score || a.id - b.id)
      .flatMap(({ id }) => this.tools[id] ?? []);
    return [...new Set([...named, ...found])].slice(0, most);
  }
}
