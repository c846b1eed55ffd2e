import { setTimeout as sleep } from 'node:timers/promises';
import { DEMO_MODEL } from '../../platform/index.js';
import type { ChatModel, ChatOptions, ChatReply, ChatRequest } from '../chat.js';

/** Slow enough for a newcomer to see that the answer streams. */
const WORD_MS = 8;

/** A stand-in that needs no key. It follows a few rules for requests in English, and is no language model. */
export class DemoModel implements ChatModel {
  readonly name = DEMO_MODEL;

  async reply(request: ChatRequest, options: ChatOptions): Promise<ChatReply> {
    const { decide } = await import('./decide.js');
    const { text = '', calls = [] } = decide(request);
    for (const word of text.match(/\S+\s*|\s+/g) ?? []) {
      options.signal.throwIfAborted();
      options.onText?.(word);
      await sleep(WORD_MS);
    }
    options.signal.throwIfAborted();
    const usage = { inputTokens: null, outputTokens: null, cachedInputTokens: null, reasoningTokens: null };
    return { model: this.name, text, calls, truncated: false, ...usage, replay: null };
  }
}
