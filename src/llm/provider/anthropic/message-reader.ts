import type { Anthropic } from '@anthropic-ai/sdk';
import { parseArguments } from '../../parse-arguments.js';
import type { Part, ReplyParts } from '../provider-state.js';
import { countOf, UNSTATED } from '../reply/finish-reply.js';
import type { RawCall, RawReply, ReplyReader, StreamListener } from '../wire-format.js';
import { isThought, type Prefix } from './prefix.js';

interface Draft {
  /** As it began. */
  block: Anthropic.ContentBlock;
  /** Of its text, thinking or input. */
  pieces: string[];
  signature: string;
  open: boolean;
}

export class MessageReader implements ReplyReader {
  private readonly drafts: Draft[] = [];
  private readonly byIndex = new Map<number, Draft>();
  private usage: Partial<Anthropic.MessageDeltaUsage> = {};
  private stopReason: string | undefined;

  constructor(
    private readonly listener: StreamListener,
    private readonly prefix: Prefix,
  ) {}

  add(event: Anthropic.RawMessageStreamEvent): boolean {
    switch (event.type) {
      case 'message_start':
        this.addUsage(event.message?.usage);
        break;
      case 'content_block_start':
        this.begin(event.index, event.content_block);
        break;
      case 'content_block_delta':
        this.addDelta(this.byIndex.get(event.index) ?? this.begin(event.index, EMPTY_TEXT), event.delta);
        break;
      case 'content_block_stop':
        if (this.byIndex.has(event.index)) this.byIndex.get(event.index)!.open = false;
        break;
      case 'message_delta':
        this.stopReason = event.delta?.stop_reason ?? this.stopReason;
        this.addUsage(event.usage);
        break;
      case 'message_stop':
        return true;
    }
    return false;
  }

  end(done: boolean): RawReply {
    const { usage } = this;
    const cached = (countOf(usage.cache_read_input_tokens) ?? 0) + (countOf(usage.cache_creation_input_tokens) ?? 0);
    const uncached = countOf(usage.input_tokens);
    return {
      finishReason: this.stopReason ?? (done && !this.drafts.some(({ open }) => open) ? UNSTATED : undefined),
      calls: this.drafts.flatMap(callOf),
      usage: {
        input: uncached === null ? null : uncached + cached,
        cachedInput: usage.cache_read_input_tokens,
        output: usage.output_tokens,
        reasoning: usage.output_tokens_details?.thinking_tokens,
      },
      state: this.state(),
    };
  }

  private begin(index: number, block: Anthropic.ContentBlock): Draft {
    const draft: Draft = { block, pieces: [], signature: '', open: true };
    this.drafts.push(draft);
    this.byIndex.set(index, draft);
    if (isThought(block)) this.listener.thinking();
    if (block.type === 'text' && block.text) this.addDelta(draft, { type: 'text_delta', text: block.text });
    return draft;
  }

  private addDelta(draft: Draft, delta: Anthropic.RawContentBlockDelta): void {
    if (delta.type === 'text_delta' && delta.text) {
      draft.pieces.push(delta.text);
      this.listener.text(delta.text);
    } else if (delta.type === 'input_json_delta' && delta.partial_json) {
      draft.pieces.push(delta.partial_json);
      this.listener.progress();
    } else if (delta.type === 'thinking_delta' && delta.thinking) {
      draft.pieces.push(delta.thinking);
      this.listener.thinking();
    } else if (delta.type === 'signature_delta') {
      draft.signature += delta.signature;
    }
  }

  /** Each count is the total so far, or null where there is nothing new. */
  private addUsage(usage: Partial<Anthropic.MessageDeltaUsage> | undefined): void {
    const known = Object.entries(usage ?? {}).filter(([, count]) => count !== null);
    this.usage = { ...this.usage, ...Object.fromEntries(known) };
  }

  private state(): ReplyParts | undefined {
    const content = this.drafts.flatMap(wholeBlock);
    if (content.every(({ type }) => type === 'text')) return undefined;
    return { parts: content.map(partOf), prefix: this.prefix.beforeThoughtsOf(content) };
  }
}

const EMPTY_TEXT: Anthropic.TextBlock = { type: 'text', text: '', citations: null };

function callOf({ block, pieces }: Draft): RawCall[] {
  if (block.type !== 'tool_use') return [];
  return [{ name: block.name ?? '', pieces: pieces.length > 0 ? pieces : [JSON.stringify(block.input ?? {})] }];
}

/** The block as it would be sent back. */
function wholeBlock({ block, pieces, signature, open }: Draft): Anthropic.ContentBlockParam[] {
  const whole = pieces.join('');
  switch (block.type) {
    case 'text':
      return [{ type: 'text', text: whole }];
    case 'tool_use':
      return [{ type: 'tool_use', id: block.id, name: block.name, input: parseArguments(whole).args }];
    case 'thinking': {
      const thinking = (block.thinking ?? '') + whole;
      return open ? [] : [{ type: 'thinking', thinking, signature: signature || (block.signature ?? '') }];
    }
    case 'redacted_thinking':
      return [{ type: 'redacted_thinking', data: block.data }];
    default:
      return [];
  }
}

function partOf(block: Anthropic.ContentBlockParam): Part {
  if (block.type === 'text') return { type: 'text', length: block.text.length };
  return block.type === 'tool_use'
    ? { type: 'call', name: block.name, id: block.id }
    : { type: 'thought', item: block };
}
