import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { parameterNames } from '../platform/json-schema/index.js';
import type { Tool } from './tool.js';

const QUERY_CHARS = 2000;
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const WORD = new RegExp(`((?:(?=${LETTER})[${UNSPACED}])+)|(?:(?![${UNSPACED}])${LETTER})+`, 'gu');
const CASE_CHANGE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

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

function termsOf(text: string): string[] {
  return [...text.normalize('NFKC').matchAll(WORD)].flatMap(([word, unspaced]) => {
    if (unspaced) return charactersAndPairs(unspaced);
    // The whole word too, so that "github" finds "GitHub".
    return [...new Set([word, ...word.split(CASE_CHANGE)])].map((part) => stemmer(part.toLowerCase()));
  });
}

/** Needs no dictionary, so the terms do not depend on the version of Node. */
function charactersAndPairs(run: string): string[] {
  const characters = Array.from(run);
  return [...characters, ...characters.slice(1).map((second, index) => characters[index] + second)];
}
