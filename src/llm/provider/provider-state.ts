import { createHash } from 'node:crypto';
import type { ModelSettings } from '../../platform/index.js';
import type { ChatMessage } from '../chat.js';

export type ReplayedCall = { name: string; id?: string; extra_content?: unknown };

/** Fields of an assistant message, by their names in Chat Completions. */
export type Thoughts = { reasoning_content?: string; reasoning_details?: unknown[]; extra_content?: unknown };

/** One item of a reply. Its text and arguments are not kept here, since the message has them. */
export type Part =
  | { type: 'thought'; item: object }
  | { type: 'text'; length: number; itemId?: string; phase?: string }
  | { type: 'call'; name: string; id?: string; itemId?: string };

/** What a provider wants back with its message. It is stored, so a field keeps its name and meaning for good. */
export type ReplyParts = {
  /** Chat Completions. */
  calls?: ReplayedCall[];
  thoughts?: Thoughts;
  /** Responses and Messages. */
  parts?: Part[];
  /** Messages: a hash of all that came before the last thought. */
  prefix?: string;
};

export type AuthoredState = ReplyParts & {
  author: string;
  /** The provider refused the reasoning of earlier messages, and this one was written without it. */
  afresh?: true;
};

/** Tells one model at one host on one API from every other. A signature sent elsewhere is refused there. */
export function authorOf({ api = 'chat', model, baseUrl }: ModelSettings): string {
  const host = baseUrl ? new URL(baseUrl).host : '';
  const name = api === 'chat' ? `${model}@${host}` : `${api}:${model}@${host}`;
  return createHash('sha256').update(name).digest('base64url').slice(0, 8);
}

export function replayOf(message: ChatMessage): AuthoredState | undefined {
  return message.role === 'assistant' && message.replay ? (message.replay as AuthoredState) : undefined;
}

/** The messages, with only the replays that this author wrote and has not refused since. */
export function withOwnReplays(messages: ChatMessage[], author: string): ChatMessage[] {
  const isOwn = (message: ChatMessage) => replayOf(message)?.author === author;
  const first = messages.findLastIndex((message) => isOwn(message) && replayOf(message)?.afresh);
  return messages.map((message, at) => (at >= first && isOwn(message) ? message : withoutReplay(message)));
}

export function withoutReplay(message: ChatMessage): ChatMessage {
  return message.role === 'assistant' && message.replay ? { ...message, replay: null } : message;
}

/** Whether it has reasoning that the provider verifies, and so may refuse. */
export function hasSignedReasoning(message: ChatMessage): boolean {
  const { parts, thoughts } = replayOf(message) ?? {};
  return Boolean(thoughts?.reasoning_details) || Boolean(parts?.some(({ type }) => type === 'thought'));
}
