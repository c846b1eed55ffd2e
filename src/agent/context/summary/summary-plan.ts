import type { Owner } from '../../../auth/index.js';
import type { Turn } from '../../../sessions/index.js';
import { NO_TOOLS } from '../../stages/available-tools.js';
import { newestThatFit } from '../fit-context.js';
import { renderTurn } from '../render-turn.js';
import { tokensOf } from '../shorten.js';

// Each summary changes the prefix of the session's requests, so much is folded at once and seldom.
const DUE = { turns: 150, shareOfRoom: 0.8 };
const KEPT = { turns: 50, shareOfRoom: 0.35 };

export interface SummaryJob extends Partial<Owner> {
  sessionId: string;
  /** Whose model writes it. A job from 1.0.0 has none. */
  agent?: string;
  /** The last turn of the summary that the run was given, or 0. If there is a newer one, the job is stale. */
  after: number;
  newestTurn: number;
  /** The tokens that the tightest stage has for the conversation. */
  room: number;
}

export function isSummaryDue({ after, newestTurn, room }: SummaryJob, tokens: number): boolean {
  const turns = newestTurn - after;
  return turns > 1 && (turns > DUE.turns || tokens > room * DUE.shareOfRoom);
}

/** The newest turn always stays: the next message refers to it, and if it failed it may yet be retried. */
export function lastTurnToFold({ newestTurn, room }: SummaryJob, turns: Turn[]): number {
  const sizes = turns.slice(-KEPT.turns).map((turn) => tokensOf(renderTurn(turn, NO_TOOLS)));
  const oldestKept = turns.at(-Math.max(newestThatFit(sizes, room * KEPT.shareOfRoom), 1));
  return (oldestKept?.run.turn ?? newestTurn) - 1;
}
