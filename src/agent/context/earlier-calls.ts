import type { ChatMessage } from '../../llm/index.js';
import type { Sql } from '../../platform/index.js';
import { loadEarlierCalls, type Turn } from '../../sessions/index.js';
import { dataForModel } from '../documents/sources.js';
import { DONE_IN_HIDDEN_TURNS } from '../stages/prompts.js';
import { block } from './blocks.js';
import { shortenValue } from './shorten.js';

// How a model is told of the turns that an edit, or a regenerated answer, has hidden.

const MOST_EFFECTS = 20;
const EFFECTS_CHARS = 4000;

export async function withHiddenTurns(sql: Sql, turns: Turn[]): Promise<Turn[]> {
  const earlier = await loadEarlierCalls(
    sql,
    turns.map(({ run }) => run),
  );
  return turns.map((turn) =>
    turn.run.replaces ? { ...turn, ...withEarlierCalls(turn, earlier.get(turn.run.id)!) } : turn,
  );
}

/** The calls from whose results a turn wrote its answer stand as its own. The others are effects that came before it. */
export function withEarlierCalls<T extends Turn>(
  turn: T,
  earlier: T['calls'],
): Pick<T, 'messages' | 'calls' | 'effects'> {
  const isResult = ({ runId }: Turn['calls'][number]) => runId === turn.run.replaces?.resultsOf;
  const results = earlier.filter(isResult);
  const [request, ...replies] = turn.messages;
  const blank = { ...request!, role: 'ASSISTANT' as const, text: '', attachmentIds: null, documents: null };
  const askers = [...new Set(results.map(({ messageId }) => messageId))].map((id) => ({ ...blank, id }));
  return {
    messages: [request!, ...askers, ...replies],
    calls: [...results, ...turn.calls],
    effects: earlier.filter((call) => !isResult(call)),
  };
}

export function renderEffects({ effects = [] }: Turn): ChatMessage[] {
  if (effects.length === 0) return [];
  const told = effects.slice(-MOST_EFFECTS);
  const length = Math.floor(EFFECTS_CHARS / 2 / told.length);
  const lines = told.map((call) => ({
    tool: call.name,
    args: shortenValue(call.args, length),
    status: call.status,
    result: shortenValue(dataForModel(call), length),
    ...(call.pressed.length > 0 && { userLaterPressed: call.pressed }),
  }));
  const more = effects.length > told.length ? ` ${effects.length - told.length} older ones are not listed.` : '';
  return [block('notice', DONE_IN_HIDDEN_TURNS + more), block('tool_calls', ...lines)].map((text) => ({
    role: 'user',
    text,
  }));
}
