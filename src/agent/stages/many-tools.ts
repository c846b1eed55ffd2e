import { type ChatFunction, estimateTokens } from '../../llm/index.js';
import type { RunState } from '../../sessions/index.js';
import { type Tool, ToolIndex } from '../../tools/index.js';
import type { History } from '../context/load-history.js';

/** OpenAI's limit, which is the lowest among providers. */
const MAX_FUNCTIONS = 128;
const SHARE_OF_CONTEXT = 1 / 4;
/** So few cost less than a search for them would, however small the context is. */
const ALWAYS_SENT_TOKENS = 4000;

const MAX_CHOSEN_TOKENS = 6000;
const MAX_CHOSEN = 40;
const FOUND_BY_SEARCH = 8;
const FOUND_BY_REQUEST = 15;
const RECENT_TURNS = 2;

export function functionOf({ name, description, inputSchema }: Tool): ChatFunction {
  return { name, description, parameters: inputSchema };
}

// A `ToolSet` gives the same list for as long as its tools are the same.
const sizes = new WeakMap<Tool[], number>();
const indexes = new WeakMap<Tool[], ToolIndex>();

/** `others` are the client's tools and the delegates. One more place is kept for the stage's control function. */
export function areTooMany(tools: Tool[], others: number, contextTokens: number): boolean {
  if (tools.length + others + 1 > MAX_FUNCTIONS) return true;
  if (!sizes.has(tools)) sizes.set(tools, tokensOf(tools));
  return sizes.get(tools)! > Math.max(contextTokens * SHARE_OF_CONTEXT, ALWAYS_SENT_TOKENS);
}

/** The tokens that a request spends on telling of tools, when it cannot tell of them all. */
export function toolBudget(contextTokens: number): number {
  return Math.min(contextTokens * SHARE_OF_CONTEXT, MAX_CHOSEN_TOKENS);
}

/** It gives way to a tool of the same name. */
export function searchFunction(taken: { name: string }[]): ChatFunction {
  return {
    name: taken.some(({ name }) => name === 'search_tools') ? 'tercet_search_tools' : 'search_tools',
    description: 'Only some of your tools are listed. If none fits, search the rest: those found can then be called.',
    parameters: {
      type: 'object',
      properties: { query: { type: 'string', description: 'What the tool should do, in a few words.' } },
      required: ['query'],
    },
  };
}

/** What the model is told of its search. The definitions are in its next request. */
export function searchResult(tools: Tool[], args: Record<string, unknown>): string {
  const found = search(tools, queryIn(args), FOUND_BY_SEARCH).map(({ name }) => name);
  return JSON.stringify(found.length > 0 ? { found } : { found, note: 'Try other words, in English too.' });
}

interface Clues {
  search: ChatFunction;
  state: RunState;
  history: History;
  contextTokens: number;
}

/** From the rows alone, so that any worker chooses the same. What was searched for last has the first claim. */
export function likeliestTools(tools: Tool[], { search: { name }, state, history, contextTokens }: Clues): Tool[] {
  const searches = state.messages.flatMap(({ controls }) => controls ?? []).filter((call) => call.name === name);
  const found = searches.toReversed().map(({ args }) => search(tools, queryIn(args), FOUND_BY_SEARCH));
  const calledIn = (calls: readonly { name: string }[]) =>
    tools.filter((tool) => calls.some((call) => call.name === tool.name));
  const requests = [state.messages[0]?.text ?? '', ...state.todos.map(({ title }) => title)];
  const ranked = new Set([
    ...interleave(found),
    ...calledIn(state.calls),
    ...interleave([
      ...requests.map((request) => search(tools, request, FOUND_BY_REQUEST)),
      calledIn(history.turns.slice(-RECENT_TURNS).flatMap(({ calls }) => calls)),
    ]),
  ]);

  let left = toolBudget(contextTokens);
  const chosen = new Set<Tool>();
  for (const tool of ranked) {
    const tokens = tokensOf([tool]);
    // Otherwise one that is larger than the whole budget could never be used.
    if (chosen.size >= MAX_CHOSEN || (tokens > left && tool !== found[0]?.[0])) continue;
    chosen.add(tool);
    left -= tokens;
  }
  return tools.filter((tool) => chosen.has(tool));
}

function search(tools: Tool[], query: string, most: number): Tool[] {
  if (!indexes.has(tools)) indexes.set(tools, new ToolIndex(tools));
  return indexes.get(tools)!.search(query, most);
}

/** A model that misnames the argument has still said what it wants. */
function queryIn(args: Record<string, unknown>): string {
  return Object.values(args)
    .flat()
    .filter((value) => typeof value === 'string')
    .join(' ');
}

/** The first of each list, then the second of each, and so on. */
function interleave(lists: Tool[][]): Tool[] {
  const placed = lists.flatMap((list) => list.map((tool, place) => ({ tool, place })));
  return placed.sort((a, b) => a.place - b.place).map(({ tool }) => tool);
}

function tokensOf(tools: Tool[]): number {
  return estimateTokens({ system: '', messages: [], functions: tools.map(functionOf) });
}
