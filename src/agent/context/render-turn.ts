import type { ChatMessage } from '../../llm/index.js';
import type { Turn } from '../../sessions/index.js';
import type { Offer } from '../stages/offer.js';
import { isRepeat } from '../transitions/call-endings.js';
import { block } from './blocks.js';
import type { Rendered } from './context-images.js';
import { localTime } from './local-time.js';

type Message = Turn['messages'][number];
type Call = Turn['calls'][number];

/** A turn as a stage is shown it. The same turn and offer always give the same bytes, so providers can cache them. */
export function renderTurn(turn: Turn, offer: Offer): ChatMessage[] {
  const rendered = turn.messages.flatMap((message) => renderMessage(turn, message, offer));
  const { status } = turn.run;
  if (status !== 'CANCELLED' && status !== 'FAILED') return rendered;
  const notice = `Work on the message above ${status === 'FAILED' ? 'failed' : 'was cancelled'} before it was finished.`;
  return [...rendered, { role: 'user', text: block('notice', notice) }];
}

export function renderMessage(turn: Turn, message: Message, offer: Offer): ChatMessage[] {
  if (message.role === 'USER') return [renderRequest(turn.run, message)];
  const calls = turn.calls.filter((call) => call.messageId === message.id);
  const hasTools = offer.tools.length > 0 || offer.clientTools.length > 0 || offer.search !== undefined;
  // Several providers refuse tool messages in a request without tools.
  if (hasTools || calls.length === 0) return renderReply(message, calls, offer);

  // A repeat that was not run would read as a failure of what the first call did.
  const lines = calls.filter((call) => !isRepeat(call)).map((call) => ({
    tool: call.name,
    args: call.args,
    status: call.status,
    result: resultOf(call),
  }));
  return [
    ...renderReply({ ...message, replay: null }, [], offer),
    ...(lines.length > 0 ? [{ role: 'user' as const, text: block('tool_calls', ...lines) }] : []),
  ];
}

function renderRequest(run: Turn['run'], { text, attachmentIds }: Message): Rendered {
  return { role: 'user', text: `${text}\n\n${contextOf(run)}`, ...(attachmentIds && { attachmentIds }) };
}

// Telling the local time is the slowest part of rendering a turn.
const contexts = new WeakMap<Turn['run'], string>();

function contextOf(run: Turn['run']): string {
  let rendered = contexts.get(run);
  if (!rendered) {
    const { sentAt, timeZone, locale, context } = run;
    rendered = block('context', { ...localTime(sentAt, timeZone), timeZone, locale, client: context ?? undefined });
    contexts.set(run, rendered);
  }
  return rendered;
}

function renderReply({ text, controls, replay }: Message, toolCalls: Call[], offer: Offer): ChatMessage[] {
  const names = [offer.control?.name, offer.search?.name];
  const offered = controls?.filter(({ name, result }) => names.includes(name) && result !== null) ?? [];
  const calls = [...offered, ...toolCalls.map((call) => ({ ...call, result: JSON.stringify(resultOf(call)) }))];
  if (calls.length === 0) return text ? [{ role: 'assistant', text, replay: controls ? null : replay }] : [];

  calls.sort((a, b) => a.index - b.index);
  return [
    {
      role: 'assistant',
      text,
      calls: calls.map(({ id, name, args }) => ({ id, name, args })),
      replay,
    },
    ...calls.map(({ id, result }): ChatMessage => ({ role: 'tool', callId: id, text: result ?? '' })),
  ];
}

/** The card's data, with what the user did to the call if they did anything. */
function resultOf({ card, proposedArgs, pressed }: Call): unknown {
  const result = card?.data ?? null;
  if (!proposedArgs && pressed.length === 0) return result;
  const fields = typeof result === 'object' && !Array.isArray(result) ? result : { result };
  return {
    ...fields,
    ...(proposedArgs && { userEditedTheArguments: true }),
    ...(pressed.length > 0 && { userLaterPressed: pressed }),
  };
}
