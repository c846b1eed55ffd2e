import { createHash } from 'node:crypto';
import type { ModelSettings } from '../../platform/index.js';
import type { Replay } from '../chat.js';

export type ReplayedCall = { name: string; id?: string; extra_content?: unknown };

/** Fields of an assistant message, by their names on the wire. */
export type Thoughts = { reasoning_content?: string; reasoning_details?: unknown[]; extra_content?: unknown };

export type ProviderReplay = { author: string; calls?: ReplayedCall[]; thoughts?: Thoughts };

/** Tells one model at one host from every other. A signature sent elsewhere is refused there. */
export function authorOf({ model, baseUrl }: ModelSettings): string {
  const host = baseUrl ? new URL(baseUrl).host : '';
  return createHash('sha256').update(`${model}@${host}`).digest('base64url').slice(0, 8);
}

export function ownReplay(replay: Replay | null | undefined, author: string): ProviderReplay | undefined {
  return replay?.author === author ? (replay as ProviderReplay) : undefined;
}
