import type { ChatMessage } from '../../llm/index.js';
import type { StageName } from '../../platform/index.js';
import type { RunState, Turn } from '../../sessions/index.js';
import type { AvailableTools } from '../stages/available-tools.js';
import { block } from './blocks.js';
import { renderEffects } from './earlier-calls.js';
import type { History } from './load-history.js';
import { renderFacts } from './remembered.js';
import { renderCurrent } from './render-current.js';
import { renderTurn } from './render-turn.js';
import { shortenToFit, shortenTurn, shortenWork, SHORTEST, tokensOf } from './shorten.js';

const GAP: ChatMessage = {
  role: 'user',
  text: block('notice', 'Some earlier turns are left out here for lack of room.'),
};

export interface Conversation {
  history: History;
  state: RunState;
  stage: StageName;
  available: AvailableTools;
}

export interface Fitted {
  messages: ChatMessage[];
  /** More than the room only if the run at hand cannot be made to fit. */
  tokens: number;
  /** What it would come to with nothing left out. */
  wholeTokens: number;
}

/** The messages of a request. Old turns give way first, whole; then the results of the run at hand are shortened. */
export function fitContext(conversation: Conversation, room: number): Fitted {
  const { history, state, stage, available } = conversation;
  const factsBefore = ({ run }: Turn) => renderFacts(history.facts, (turn) => turn === run.turn);
  const turns = history.turns.map((turn) => [...factsBefore(turn), ...renderTurn(turn, available)]);
  const lead = [...factsBefore(state), ...renderEffects(state)];
  const current = renderCurrent(state, stage, available);
  const whole = [
    ...opening(history, history.turns[0]?.run.turn ?? state.run.turn, history.hasGap),
    ...turns.flat(),
    ...lead,
    ...current,
  ];
  const wholeTokens = tokensOf(whole);
  if (wholeTokens <= room) return { messages: whole, tokens: wholeTokens, wholeTokens };

  const kept = [...lead, ...fitCurrent(conversation, current, room - tokensOf(lead), wholeTokens - tokensOf(current))];
  const messages = [...fitHistory(conversation, turns, room - tokensOf(kept)), ...kept];
  return { messages, tokens: tokensOf(messages), wholeTokens };
}

function opening({ summary, facts }: History, factsBefore: number, hasGap: boolean): ChatMessage[] {
  return [
    ...renderFacts(facts, (turn) => turn < factsBefore),
    ...(summary ? [{ role: 'user' as const, text: block('summary', summary.text) }] : []),
    ...(hasGap ? [GAP] : []),
  ];
}

function fitCurrent(conversation: Conversation, whole: ChatMessage[], room: number, historyTokens: number) {
  const { state, stage, available } = conversation;
  const { run, approvals, todos, modelCalls } = state;
  const render = (length: number) =>
    renderCurrent({ run, approvals, todos, modelCalls, ...shortenWork(state, length) }, stage, available);
  const shortest = render(SHORTEST);
  // Large results must not push out all that the request refers to.
  const share = room - Math.min(historyTokens, Math.max(room - tokensOf(shortest), 0) / 4);
  return tokensOf(whole) <= share ? whole : (shortenToFit(render, share) ?? shortest);
}

function fitHistory({ history, state, available }: Conversation, turns: ChatMessage[][], room: number): ChatMessage[] {
  // The summary may have half the room. The rest is for the newest turns, which matter more.
  const known = tokensOf(opening(history, state.run.turn, true)) <= room / 2 ? history : { ...history, summary: null };
  const left = room - tokensOf(opening(known, state.run.turn, true));
  if (left < 0) return [];
  const hasGapWith = (count: number) => history.hasGap || known.summary !== history.summary || count < turns.length;

  const newest = history.turns.at(-1);
  const count = countToKeep(turns.map(tokensOf), left, (history.turns[0]?.run.turn ?? 0) + turns.length);
  if (count > 0)
    return [...opening(known, history.turns.at(-count)!.run.turn, hasGapWith(count)), ...turns.slice(-count).flat()];
  const shortened = newest && shortenToFit((length) => renderTurn(shortenTurn(newest, length), available), left);
  return [...opening(known, state.run.turn, hasGapWith(shortened ? 1 : 0)), ...(shortened ?? [])];
}

/** Begins at a round number, so that the next few turns begin there too and a provider's cache keeps its use. */
function countToKeep(sizes: number[], room: number, before: number): number {
  const count = newestThatFit(sizes, room);
  if (count === sizes.length) return count;
  const step = 2 ** Math.max(Math.floor(Math.log2(count / 3)), 0);
  return before - Math.ceil((before - count) / step) * step;
}

export function newestThatFit(sizes: number[], room: number): number {
  let total = 0;
  return sizes.length - 1 - sizes.findLastIndex((size) => (total += size) > room);
}
