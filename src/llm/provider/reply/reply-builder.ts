import { storableJson } from '../../../platform/index.js';
import type { ChatReply } from '../../chat.js';
import { faultOf } from '../fault-of.js';
import { ProviderFault } from '../provider-fault.js';
import type { ProviderReplay } from '../replay.js';
import { AnswerText } from './answer-text.js';
import { CallCollector } from './call-collector.js';
import type { Chunk, Delta } from './chunk.js';
import { ThoughtCollector } from './thought-collector.js';

/** Makes one reply of a stream's chunks. */
export class ReplyBuilder {
  private readonly answer: AnswerText;
  private readonly calls = new CallCollector();
  private readonly thoughts = new ThoughtCollector();
  private usage: Chunk['usage'];
  private finishReason: string | undefined;

  constructor(onText: (delta: string) => void) {
    this.answer = new AnswerText(onText);
  }

  add(chunk: Chunk): void {
    // Where usage comes more than once, each is the total so far.
    if (chunk.usage) this.usage = chunk.usage;
    const choice = chunk.choices?.[0];
    if (choice?.error) throw faultOf(choice.error);
    if (choice?.finish_reason) this.finishReason = choice.finish_reason;
    if (!choice?.delta) return;

    const content = contentOf(choice.delta);
    if (content) this.answer.add(content);
    if (choice.delta.tool_calls) for (const call of choice.delta.tool_calls) this.calls.add(call);
    this.thoughts.add(choice.delta);
  }

  finish(model: string, author: string): ChatReply {
    this.checkFinishReason();
    this.answer.end();
    const calls = this.calls.calls(this.finishReason === 'length');
    if (this.finishReason === 'length' && !this.answer.text && calls.length === 0) {
      throw new ProviderFault('refused', 'it reached its limit of output tokens before it began to answer');
    }
    return {
      model,
      text: this.answer.text,
      calls,
      inputTokens: countOf(this.usage?.prompt_tokens),
      outputTokens: countOf(this.usage?.completion_tokens),
      truncated: this.finishReason === 'length',
      cachedInputTokens: null,
      reasoningTokens: null,
      replay: this.replay(author),
    };
  }

  private checkFinishReason(): void {
    switch (this.finishReason) {
      case undefined:
        throw new ProviderFault('passing', 'its stream ended before the reply was whole');
      case 'error':
      case 'insufficient_system_resource':
        throw new ProviderFault('passing', `it gave up on the reply (${this.finishReason})`);
      case 'content_filter':
        throw new ProviderFault('filtered', "the provider's content filter stopped the reply");
    }
  }

  private replay(author: string): ProviderReplay | null {
    const calls = this.calls.replayed();
    const thoughts = this.thoughts.thoughts(calls.length > 0);
    if (calls.length === 0 && !thoughts) return null;
    return storableJson({ author, calls: calls.length > 0 ? calls : undefined, thoughts });
  }
}

function contentOf({ content, refusal }: Delta): string | null | undefined {
  if (!Array.isArray(content)) return content || refusal;
  return content.map((part) => (part.type === 'text' ? (part.text ?? '') : '')).join('');
}

function countOf(tokens: unknown): number | null {
  return typeof tokens === 'number' && tokens >= 0 && tokens < 2 ** 31 ? Math.round(tokens) : null;
}
