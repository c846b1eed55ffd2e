import type { ChatMessage, ChatRequest } from './chat.js';

const MESSAGE_FRAME = 4;
const CALL_FRAME = 12;
export const IMAGE_TOKENS = 1600;

/** The size of a request with no tokenizer at hand. It errs high for prose, since some servers cut in silence. */
export function estimateTokens({ system, messages, functions }: ChatRequest): number {
  let tokens = MESSAGE_FRAME + textTokens(system);
  for (const offered of functions) tokens += CALL_FRAME + jsonTokens(offered);
  for (const message of messages) tokens += messageTokens(message);
  return tokens;
}

export function messageTokens(message: ChatMessage): number {
  let tokens = MESSAGE_FRAME + textTokens(message.text);
  if (message.role !== 'assistant') tokens += IMAGE_TOKENS * (message.images?.length ?? 0);
  if (message.role === 'assistant') {
    for (const { name, args } of message.calls ?? []) tokens += CALL_FRAME + textTokens(name) + jsonTokens(args);
    if (message.replay) tokens += jsonTokens(message.replay);
  }
  return tokens;
}

/** Three ASCII characters to a token, and more for each further byte: a Chinese character comes to 1.3 tokens. */
export function textTokens(text: string): number {
  return Math.ceil(text.length / 3 + (Buffer.byteLength(text) - text.length) / 2);
}

function jsonTokens(value: unknown): number {
  return textTokens(JSON.stringify(value) ?? '');
}
