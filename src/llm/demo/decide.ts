import type { ChatRequest, ReplyCall } from '../chat.js';
import { ABOUT, answerFor, cameTrue, NO_SUMMARY, NO_TOOL, todoFor } from './answers.js';
import { callByName } from './call-by-name.js';
import { nextCall } from './next-call.js';
import { readTurn } from './read-turn.js';
import { remind } from './remind.js';
import { understand } from './understand.js';

/** The demo model's whole reply. It knows its stage by the functions on offer, so any stage may be off. */
export function decide(request: ChatRequest): { text?: string; calls?: ReplyCall[] } {
  const { messages, functions } = request;
  if (messages.at(-1)?.text.startsWith('<transcript>')) return { text: NO_SUMMARY };
  const offers = (name: string) => functions.some((offered) => offered.name === name);
  const turn = readTurn(messages);
  const other = remind(request, turn) ?? callByName(request, turn);
  if (other) return other;
  const wish = understand(turn.text, turn.now);
  if (!wish) return { text: ABOUT };
  if (offers('plan')) return { calls: [{ name: 'plan', args: { todos: [todoFor(wish)] } }] };

  const call = nextCall(wish, turn);
  if (call && offers(call.name)) return { calls: [call] };

  const last = turn.outcomes.at(-1);
  if (turn.hasOpenTodo && offers('update_todos')) {
    const status = cameTrue(wish, last) ? 'completed' : 'failed';
    return { calls: [{ name: 'update_todos', args: { updates: [{ id: '1', status }] } }] };
  }
  return { text: call ? NO_TOOL : answerFor(wish, last) };
}
