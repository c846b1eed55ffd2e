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
 * and leaves alone what a provider has cached. If they are too many, it opens with the newest, and later ones have half as
 * much room again.
 */
export function placeFacts(memories: Memory[], turns: Turn[], run: Run, contextTokens: number): Fact[] {
  const facts = memories
    .filter(({ createdAt }) => createdAt <= run.createdAt)
    .map((memory) => ({
      turn: turns.find((turn) => turn.run.sentAt >= memory.createdAt)?.run.turn ?? run.turn,
      id: handleOf(memory),
      fact: memory.fact,
    }));
  const first = turns[0]?.run.turn ?? run.turn;
  const room = contextTokens * SHARE_OF_CONTEXT;
  const [opening, later] = [facts.filter(({ turn }) => turn === first), facts.filter(({ turn }) => turn > first)];
  return [...firstWithin(room, opening.reverse()).reverse(), ...firstWithin(room / 2, later)];
}

function firstWithin(tokens: number, facts: Fact[]): Fact[] {
  let left = tokens;
  return facts.filter(({ fact }) => (left -= textTokens(fact) + FACT_FRAME_TOKENS) >= 0);
}

export function renderFacts(facts: Fact[] | undefined, isTold: (turn: number) => boolean): ChatMessage[] {
  const told = facts?.filter(({ turn }) => isTold(turn)).map(({ id, fact }) => ({ id, fact })) ?? [];
  return told.length > 0 ? [{ role: 'user', text: block('user_memory', ...told) }] : [];
}
