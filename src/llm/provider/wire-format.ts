import type { ModelApi, ModelSettings } from '../../platform/index.js';
import type { ChatRequest } from '../chat.js';
import type { ReplyParts } from './provider-state.js';

/** One provider API. It translates, and leaves timers, retries and the judging of a reply to its caller. */
export interface WireFormat {
  /** Whether a call's result can hold an image. */
  readonly imagesInResults: boolean;
  /** The history is in strict order, and every `replay` in it is this model's own. */
  prepare(request: ChatRequest, listener: StreamListener): Promise<Exchange>;
}

export interface Exchange {
  /** Resolves once the reply has begun. Rejects with a `ProviderFault`. */
  send(signal: AbortSignal): Promise<Response>;
  reader: ReplyReader;
}

export interface StreamListener {
  text(piece: string): void;
  /** A piece of a call or of reasoning has come. */
  progress(): void;
  /** The model has begun reasoning of which it may send nothing. */
  thinking(): void;
}

export interface ReplyReader {
  /** Takes one event of the stream, and says whether it was the last. Throws a `ProviderFault`. */
  add(event: object): boolean;
  /** `done` is whether the stream ended with `[DONE]` or its last event. */
  end(done: boolean): RawReply;
}

/** A reply as the provider gave it, but for its text. */
export interface RawReply {
  /** In the provider's words. There is none if the stream was cut. */
  finishReason: string | undefined;
  calls: RawCall[];
  /** Input includes cached input, and output includes reasoning. */
  usage: Partial<Record<'input' | 'cachedInput' | 'output' | 'reasoning', unknown>>;
  state: ReplyParts | undefined;
}

export interface RawCall {
  name: string;
  /** The text of its arguments, as it was streamed. */
  pieces: string[];
}

// Each is imported when a model needs it, because the SDKs are slow to load.
const FORMATS: Record<ModelApi, () => Promise<new (settings: ModelSettings) => WireFormat>> = {
  chat: async () => (await import('./chat/chat-format.js')).ChatFormat,
  responses: async () => (await import('./responses/responses-format.js')).ResponsesFormat,
  anthropic: async () => (await import('./anthropic/anthropic-format.js')).AnthropicFormat,
};

export async function loadWireFormat(settings: ModelSettings): Promise<WireFormat> {
  return new (await FORMATS[settings.api ?? 'chat']())(settings);
}
