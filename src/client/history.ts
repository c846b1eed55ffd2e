import type { Message, StoredMessage, Turn } from './types.js';

/** Puts a page of a session's messages before the turns that are already known. A page can end inside a turn. */
export function withEarlier(known: Turn[], page: StoredMessage[]): Turn[] {
  const earlier = new Map<string, Turn>();
  for (const { run, truncated, sources, ...stored } of page) {
    const { id: runId, trigger, ...state } = run;
    const untyped = trigger && trigger !== 'MESSAGE' && { trigger };
    const toolCalls = stored.toolCalls.map(({ progress, ...call }) => ({ ...call, ...(progress && { progress }) }));
    const turn = earlier.get(runId) ?? { runId, ...untyped, ...state, stage: null, messages: [] };
    turn.messages.push({
      ...stored,
      toolCalls,
      streaming: false,
      ...(truncated && { truncated }),
      ...(sources?.length > 0 && { sources }),
    });
    earlier.set(runId, turn);
  }
  const later = new Map(known.map((turn) => [turn.runId, turn]));
  const joined = [...earlier.values()].map((turn) => {
    const rest = later.get(turn.runId);
    return rest ? { ...rest, messages: join(turn.messages, rest.messages) } : turn;
  });
  return [...joined, ...known.filter(({ runId }) => !earlier.has(runId))];
}

function join(earlier: Message[], later: Message[]): Message[] {
  return [...earlier.filter(({ id }) => !later.some((message) => message.id === id)), ...later];
}
