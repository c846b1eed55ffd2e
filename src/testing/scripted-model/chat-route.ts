import type { Draft, Route } from './route.js';
import { type ChatBody, imagesOf, textOf } from './wire.js';

/** Chat Completions, as strict as the strictest of the servers that speak it. */
export class ChatRoute implements Route {
  readonly api = 'chat';
  readonly wording = {
    noSuchModel: (model: string) => `The model \`${model}\` does not exist.`,
    overflow: (tokens: number, window: number) =>
      `This model's maximum context length is ${window} tokens. You sent ${tokens}.`,
  };

  constructor(readonly sent: ChatBody) {}

  asChat(): ChatBody {
    return this.sent;
  }

  fault(): string | undefined {
    const { messages, tools } = this.sent;
    for (const [index, message] of messages.entries()) {
      const { role, tool_calls: calls } = message;
      const before = messages[index - 1]?.role;
      const at = `messages[${index}]`;
      if (role === 'system' && index > 0) return `${at}: there can be one system message, at the start.`;
      if ((role === 'user' || role === 'assistant') && before === role) return `${at}: two ${role} turns in a row.`;
      if (role === 'user' && before === 'tool') return `${at}: a user message cannot follow a result.`;
      if ((role === 'tool' || calls) && !tools) return `${at}: calls and results need "tools" in the request.`;
      if (role !== 'user' && imagesOf(message).length > 0) return `${at}: only a user message can hold an image.`;
      if (calls?.length === 0) return `${at}: "tool_calls" must not be empty.`;
      if (!calls && !textOf(message).trim() && imagesOf(message).length === 0) return `${at}: the content is empty.`;
    }
    return undefined;
  }

  *events({ reasoning, pieces, calls, ending, usage }: Draft): Iterable<object> {
    const envelope = { id: 'chatcmpl-scripted', object: 'chat.completion.chunk', model: this.sent.model };
    const chunk = (delta: object, finish: string | null = null) => ({
      ...envelope,
      choices: [{ index: 0, delta, finish_reason: finish }],
    });

    if (reasoning) yield chunk({ reasoning_content: reasoning });
    for (const piece of pieces) yield typeof piece === 'string' ? chunk({ content: piece }) : piece;
    for (const [index, { id, name, json }] of calls.entries()) {
      yield chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
      yield chunk({ tool_calls: [{ index, function: { arguments: json } }] });
    }
    if (!ending) return;

    yield chunk({}, ending === 'stop' && calls.length > 0 ? 'tool_calls' : ending);
    if (!this.sent.stream_options?.include_usage) return;
    yield {
      ...envelope,
      choices: [],
      usage: {
        prompt_tokens: usage.inputTokens,
        prompt_tokens_details: { cached_tokens: usage.cachedInputTokens },
        completion_tokens: usage.outputTokens,
        completion_tokens_details: { reasoning_tokens: usage.reasoningTokens },
      },
    };
  }
}
