import { faultOf } from '../fault-of.js';
import type { ReplyParts } from '../provider-state.js';
import { countOf, UNSTATED } from '../reply/finish-reply.js';
import type { RawReply, ReplyReader, StreamListener } from '../wire-format.js';
import { CallCollector } from './call-collector.js';
import type { Chunk, ChunkUsage, Delta } from './chunk.js';
import { ThoughtCollector } from './thought-collector.js';

export class ChunkReader implements ReplyReader {
  private readonly calls = new CallCollector();
  private readonly thoughts = new ThoughtCollector();
  private usage: ChunkUsage = {};
  private finishReason: string | undefined;

  constructor(private readonly listener: StreamListener) {}

  /** No chunk is the last, since usage follows the finish reason. */
  add(chunk: Chunk): false {
    // Where usage comes more than once, each is the total so far.
    if (chunk.usage) this.usage = chunk.usage;
    const choice = chunk.choices?.[0];
    if (choice?.error) throw faultOf(choice.error);
    if (choice?.delta) this.addDelta(choice.delta);
    if (choice?.finish_reason && choice.finish_reason !== this.finishReason) {
      this.finishReason = choice.finish_reason;
      this.listener.progress();
    }
    return false;
  }

  end(done: boolean): RawReply {
    return {
      finishReason: this.finishReason ?? (done ? UNSTATED : undefined),
      calls: this.calls.calls,
      usage: usageOf(this.usage),
      state: this.state(),
    };
  }

  private addDelta(delta: Delta): void {
    const content = contentOf(delta);
    if (content) this.listener.text(content);
    for (const call of delta.tool_calls ?? []) if (this.calls.add(call)) this.listener.progress();
    this.thoughts.add(delta);
    if (hasReasoning(delta)) this.listener.progress();
  }

  private state(): ReplyParts | undefined {
    const calls = this.calls.replayed();
    const thoughts = this.thoughts.thoughts(calls.length > 0);
    return calls.length > 0 ? { calls, thoughts } : thoughts && { thoughts };
  }
}

function contentOf({ content, refusal }: Delta): string | null | undefined {
  if (!Array.isArray(content)) return content || refusal;
  return content.map((part) => (part.type === 'text' ? (part.text ?? '') : '')).join('');
}

function hasReasoning({ reasoning, reasoning_content, reasoning_details, content }: Delta): boolean {
  const inParts = Array.isArray(content) && content.some((part) => part.thinking);
  return Boolean(reasoning || reasoning_content || reasoning_details?.length || inParts);
}

function usageOf(usage: ChunkUsage): RawReply['usage'] {
  const [input, output, total] = [usage.prompt_tokens, usage.completion_tokens, usage.total_tokens].map(countOf);
  // Gemini and xAI count reasoning in the total, but not in the completion.
  const uncounted = input && typeof output === 'number' && total ? Math.max(total - input - output, 0) : 0;
  return {
    input,
    cachedInput: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens,
    output: uncounted ? output! + uncounted : output,
    reasoning: usage.completion_tokens_details?.reasoning_tokens ?? (uncounted || undefined),
  };
}
