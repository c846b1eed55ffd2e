import type { Turn } from '../../sessions/index.js';
import { block } from './blocks.js';

const WITHHELD = "This message is left out, as the model's provider may refuse it.";
const NO_IMAGES = "This message's attachments are left out, as the model's provider may refuse them.";

/** A turn that a provider refused would have it refuse every later turn too. Only what was done in it is still told. */
export function withholdRefused(turn: Turn): Turn {
  return turn.run.refused ? withhold(turn) : turn;
}

/** After a refusal, also what may have caused it without having been refused in its own turn. */
export function withholdSuspect(turn: Turn): Turn {
  if (turn.run.status === 'FAILED' || turn.run.status === 'CANCELLED') return withhold(turn);
  const [request, ...replies] = turn.messages;
  const calls = turn.calls.map(withoutImages);
  if (!request?.attachmentIds) return { ...turn, calls };
  const text = `${request.text}\n\n${block('notice', NO_IMAGES)}`;
  return { ...turn, calls, messages: [{ ...request, text, attachmentIds: null, documents: null }, ...replies] };
}

function withhold({ run, messages, calls, effects }: Turn): Turn {
  const blank = { attachmentIds: null, documents: null, controls: null, replay: null };
  return {
    run: { ...run, context: null },
    messages: messages.map((message) => ({
      ...message,
      ...blank,
      text: message.role === 'ASSISTANT' ? '' : block('notice', WITHHELD),
    })),
    calls: calls.map(withoutDetails),
    effects: effects?.map(withoutDetails),
  };
}

function withoutDetails(call: Turn['calls'][number]): Turn['calls'][number] {
  const data = { status: call.status, details: 'left out' };
  return { ...call, args: {}, card: call.card && { ...call.card, imageIds: undefined, data } };
}

function withoutImages(call: Turn['calls'][number]): Turn['calls'][number] {
  return { ...call, card: call.card && { ...call.card, imageIds: undefined } };
}
