import type { ChatMessage } from '../chat.js';

export interface SeenEvent {
  id: string;
  title: string;
  localStart: string;
  allDay: boolean;
}

/** A call with its result: an event, a list of them, or a failure. */
export interface Outcome {
  tool: string;
  args: Record<string, unknown>;
  result: Partial<SeenEvent> & { events?: SeenEvent[]; more?: boolean; code?: string; error?: string };
}

export interface Turn {
  text: string;
  /** The user's clock, in ISO 8601 with its offset. */
  now: string;
  /** Calendar calls, before the newest turn and in it. */
  earlier: Outcome[];
  outcomes: Outcome[];
  /** The newest turn's calls of any tool. */
  calls: Outcome[];
  hasOpenTodo: boolean;
}

const USER_TURN = /^(?:(.*)\n\n)?<context>\n(.*?)\n<\/context>/s;

export function readTurn(messages: ChatMessage[]): Turn {
  const at = messages.findLastIndex(({ role, text }) => role === 'user' && USER_TURN.test(text));
  const [, text = '', context = '{}'] = USER_TURN.exec(messages[at]?.text ?? '') ?? [];
  const since = messages.slice(at + 1);
  const outcomes = outcomesIn(since);
  return {
    text,
    now: parsed<{ now: string }>(context).now ?? new Date().toISOString(),
    earlier: outcomesIn(messages.slice(0, Math.max(at, 0))).filter(isCalendarCall),
    outcomes: outcomes.filter(isCalendarCall),
    calls: outcomes,
    hasOpenTodo:
      since.some((message) => message.text.startsWith('<plan>\n[{')) &&
      !outcomes.some(({ tool }) => tool === 'update_todos'),
  };
}

function outcomesIn(messages: ChatMessage[]): Outcome[] {
  const results = new Map(messages.flatMap((message) => (message.role === 'tool' ? [[message.callId, message]] : [])));
  return messages.flatMap((message): Outcome[] => {
    if (message.role === 'assistant') {
      return (message.calls ?? []).map(({ id, name, args }) => ({
        tool: name,
        args: args as Outcome['args'],
        // A result is one line, and a note for the model may follow it.
        result: parsed<Outcome['result']>(results.get(id)?.text.split('\n', 1)[0] ?? ''),
      }));
    }
    const lines = /^<tool_calls>\n(.*)\n<\/tool_calls>$/s.exec(message.text)?.[1]?.split('\n') ?? [];
    return lines.map((line) => ({ tool: '', args: {}, result: {}, ...parsed<Outcome>(line) }));
  });
}

function isCalendarCall({ tool }: Outcome): boolean {
  return /^(?:create|update|delete|list)_calendar_events?$/.test(tool);
}

export function parsed<T>(json: string): Partial<T> {
  try {
    return (JSON.parse(json) as Partial<T> | null) ?? {};
  } catch {
    return {};
  }
}
