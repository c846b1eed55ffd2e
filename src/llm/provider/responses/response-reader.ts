import type { Response, ResponseOutputItem, ResponseStreamEvent } from 'openai/resources/responses/responses';
import { faultOf } from '../fault-of.js';
import type { Part, ReplyParts } from '../provider-state.js';
import { UNSTATED } from '../reply/finish-reply.js';
import type { RawCall, RawReply, ReplyReader, StreamListener } from '../wire-format.js';

interface Draft {
  /** The newest copy. Only the one that comes when the item is done has all of its encrypted reasoning. */
  item?: ResponseOutputItem;
  done: boolean;
  /** Of its text or its arguments. */
  pieces: string[];
}

const BETWEEN_MESSAGES = '\n\n';

export class ResponseReader implements ReplyReader {
  private readonly drafts: Draft[] = [];
  private readonly byKey = new Map<string | number, Draft>();
  private ending: { status: string; response: Partial<Response> } | undefined;
  private spoke = false;

  constructor(
    private readonly listener: StreamListener,
    private readonly maxTokens: number,
  ) {}

  add(event: ResponseStreamEvent): boolean {
    switch (event.type) {
      case 'response.output_item.added':
        this.draftOf(event.item.id, event.output_index).item = event.item;
        if (event.item.type === 'reasoning') this.listener.thinking();
        return false;
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        this.addText(this.draftOf(event.item_id, event.output_index), event.delta);
        return false;
      case 'response.function_call_arguments.delta':
        this.draftOf(event.item_id, event.output_index).pieces.push(event.delta);
        if (event.delta) this.listener.progress();
        return false;
      case 'response.reasoning_text.delta':
      case 'response.reasoning_summary_text.delta':
        if (event.delta) this.listener.thinking();
        return false;
      case 'response.output_item.done':
        this.close(this.draftOf(event.item.id, event.output_index), event.item);
        return false;
      case 'response.completed':
      case 'response.incomplete':
        this.finish(event.type.slice('response.'.length), event.response ?? {});
        return true;
      case 'response.failed':
        throw faultOf(event.response?.error);
      case 'error':
        throw faultOf(event);
      default:
        return false;
    }
  }

  end(done: boolean): RawReply {
    const usage = this.ending?.response.usage;
    return {
      finishReason: this.finishReason(done),
      calls: this.drafts.flatMap(callOf),
      usage: {
        input: usage?.input_tokens,
        cachedInput: usage?.input_tokens_details?.cached_tokens,
        output: usage?.output_tokens,
        reasoning: usage?.output_tokens_details?.reasoning_tokens,
      },
      state: stateOf(this.drafts),
    };
  }

  /** By its id where it has one, so that two items at one index stay apart. */
  private draftOf(id: string | undefined, index: number): Draft {
    let draft = id ? this.byKey.get(id) : undefined;
    const atIndex = this.byKey.get(index);
    if (!draft && atIndex && !(id && atIndex.item?.id)) draft = atIndex;
    if (!draft) this.drafts.push((draft = { done: false, pieces: [] }));
    if (id) this.byKey.set(id, draft);
    this.byKey.set(index, draft);
    return draft;
  }

  private addText(draft: Draft, delta: string): void {
    if (!delta) return;
    const piece = this.spoke && draft.pieces.length === 0 ? BETWEEN_MESSAGES + delta : delta;
    this.spoke = true;
    draft.pieces.push(piece);
    this.listener.text(piece);
  }

  private close(draft: Draft, item: ResponseOutputItem): void {
    draft.item = item;
    draft.done = true;
    if (item.type !== 'message' || draft.pieces.length > 0) return;
    for (const part of item.content ?? []) this.addText(draft, part.type === 'refusal' ? part.refusal : part.text);
  }

  private finish(status: string, response: Partial<Response>): void {
    if (response.error) throw faultOf(response.error);
    this.ending = { status: response.status === 'incomplete' ? response.status : status, response };
    // A gateway that cannot stream sends the whole reply in its last event.
    if (this.drafts.length > 0) return;
    for (const [index, item] of (response.output ?? []).entries()) this.close(this.draftOf(item.id, index), item);
  }

  private finishReason(done: boolean): string | undefined {
    if (!this.ending) return done && this.drafts.every((draft) => draft.done) ? UNSTATED : undefined;
    const { status, response } = this.ending;
    if (status === 'incomplete') return `incomplete: ${response.incomplete_details?.reason ?? 'no reason'}`;
    // Ollama calls a reply completed even when the limit has cut it.
    return (response.usage?.output_tokens ?? 0) >= this.maxTokens ? 'max_output_tokens' : status;
  }
}

function callOf({ item, done, pieces }: Draft): RawCall[] {
  if (item?.type !== 'function_call') return [];
  const whole = done && item.arguments && item.arguments !== '{}';
  return [{ name: item.name ?? '', pieces: whole || pieces.length === 0 ? [item.arguments ?? ''] : pieces }];
}

function stateOf(drafts: Draft[]): ReplyParts | undefined {
  // Reasoning that is not encrypted cannot be sent back to a provider that stores nothing.
  const replayable = drafts.every(({ item, done }) => item?.type !== 'reasoning' || (done && item.encrypted_content));
  const parts = drafts.flatMap(({ item, pieces }): Part[] => {
    if (item?.type === 'function_call') return [{ type: 'call', name: item.name, id: item.call_id, itemId: item.id }];
    if (item?.type === 'message') {
      return [{ type: 'text', length: pieces.join('').length, itemId: item.id, phase: item.phase ?? undefined }];
    }
    if (item?.type !== 'reasoning' || !replayable) return [];
    const { type, id, summary, encrypted_content } = item;
    return [{ type: 'thought', item: { type, id, summary, encrypted_content } }];
  });
  return parts.some((part) => part.type !== 'text' || part.phase) ? { parts } : undefined;
}
