import type { EarlierCall, Message, StoredCall, StoredMessage, ToolCall, Turn } from './types.js';

/** Puts a page of a session's messages before the turns that are already known. A page can end inside a turn. */
export function withEarlier(known: Turn[], page: StoredMessage[]): Turn[] {
  const earlier = new Map<string, Turn>();
  for (const { run, truncated, sources, ...stored } of page) {
    const { id: runId, trigger, rating, earlierCalls, ...state } = run;
    const untyped = trigger && trigger !== 'MESSAGE' && { trigger };
    const toolCalls = stored.toolCalls.map(toCall);
    const extras = { ...untyped, ...(rating && { rating }), ...earlierCallsOf(earlierCalls) };
    const turn = earlier.get(runId) ?? { runId, ...extras, ...state, stage: null, messages: [] };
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

/** An event that an older client recorded has none. */
export function earlierCallsOf(calls: EarlierCall[] = []): Pick<Turn, 'earlierCalls'> {
  return calls.length > 0
    ? { earlierCalls: calls.map(({ run, ...call }) => ({ ...toCall(call), runId: run.id })) }
    : {};
}

function toCall({ progress, ...call }: StoredCall): ToolCall {
  return { ...call, ...(progress && { progress }) };
}

function join(earlier: Message[], later: Message[]): Message[] {
  return [...earlier.filter(({ id }) => !later.some((message) => message.id === id)), ...later];
}
