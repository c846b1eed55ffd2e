import { handleOf, type Memory } from '../../knowledge/index.js';
import { type ChatMessage, textTokens } from '../../llm/index.js';
import type { Run, Turn } from '../../sessions/index.js';
import { block } from './blocks.js';

const SHARE_OF_CONTEXT = 1 / 8;
const FACT_FRAME_TOKENS = 10;

/** A memory, with the turn before which it is told. */
export interface Fact {
  turn: number;
  id: string;
  fact: string;
}

/**
 * Each fact goes before the first message that was sent after it was learnt. So a new one adds to the end of a conversation,
 * and leaves alone what a provider has cached. If they are too many, the newest are told.
 */
export function placeFacts(memories: Memory[], turns: Turn[], run: Run, contextTokens: number): Fact[] {
  let left = contextTokens * SHARE_OF_CONTEXT;
  return memories
    .filter(({ createdAt }) => createdAt <= run.createdAt)
    .reverse()
    .filter(({ fact }) => (left -= textTokens(fact) + FACT_FRAME_TOKENS) >= 0)
    .reverse()
    .map((memory) => ({
      turn: turns.find((turn) => turn.run.sentAt >= memory.createdAt)?.run.turn ?? run.turn,
      id: handleOf(memory),
      fact: memory.fact,
    }));
}

export function renderFacts(facts: Fact[] | undefined, isTold: (turn: number) => boolean): ChatMessage[] {
  const told = facts?.filter(({ turn }) => isTold(turn)).map(({ id, fact }) => ({ id, fact })) ?? [];
  return told.length > 0 ? [{ role: 'user', text: block('user_memory', ...told) }] : [];
}
