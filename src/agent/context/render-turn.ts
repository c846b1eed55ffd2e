import type { ChatMessage } from '../../llm/index.js';
import { shortened } from '../../platform/index.js';
import type { Turn } from '../../sessions/index.js';
import { isWorthTelling } from '../calls/call-results.js';
import { dataForModel, renderDocuments } from '../documents/sources.js';
import type { AvailableTools } from '../stages/available-tools.js';
import { PLAN } from '../stages/controls.js';
import { CITE, SCHEDULE_IS_DUE, TELL_THE_USER } from '../stages/prompts.js';
import { block } from './blocks.js';
import { imagesOf, imagesSentWith, type Rendered } from './context-images.js';
import { renderEffects } from './earlier-calls.js';
import { localTime } from './local-time.js';

type Message = Turn['messages'][number];
type Call = Turn['calls'][number];

const GIST_CHARS = 200;

/** A turn as a stage is shown it. The same turn and tools always give the same bytes, so providers can cache them. */
export function renderTurn(turn: Turn, available: AvailableTools): ChatMessage[] {
  const own =
    available.control === PLAN && !hasTools(available) && turn.calls.length > 0
      ? renderAsPlan(turn)
      : turn.messages.flatMap((message) => renderMessage(turn, message, available));
  const rendered = [...renderEffects(turn), ...own];
  const { status } = turn.run;
  if (status !== 'CANCELLED' && status !== 'FAILED') return rendered;
  const notice = `Work on the message above ${status === 'FAILED' ? 'failed' : 'was cancelled'} before it was finished.`;
  return [...rendered, { role: 'user', text: block('notice', notice) }];
}

export function renderMessage(turn: Turn, message: Message, available: AvailableTools): ChatMessage[] {
  if (message.role !== 'ASSISTANT') return [renderRequest(turn.run, message)];
  const calls = turn.calls.filter((call) => call.messageId === message.id);
  // Several providers refuse tool messages in a request without tools.
  if (hasTools(available) || calls.length === 0) return renderReply(message, calls, available);
  const told = !calls.some(isWorthTelling)
    ? []
    : [{ role: 'user' as const, text: callsBlock(calls), ...imagesOf(calls) }];
  return [...renderReply({ ...message, replay: null }, [], available), ...told];
}

/** The beginning of what the user asked. */
export function gistOf({ messages }: Turn): string {
  const text = messages[0]?.text ?? '';
  return shortened(text, GIST_CHARS);
}

function hasTools({ tools, clientTools, delegates, search }: AvailableTools): boolean {
  return tools.length > 0 || clientTools.length > 0 || delegates.length > 0 || search !== undefined;
}

/** Shown only a request and then "Done.", intent learns to say "Done." itself. So it sees the plan call that did the work. */
function renderAsPlan(turn: Turn): ChatMessage[] {
  const [request, ...replies] = turn.messages;
  const { id } = turn.calls[0]!;
  return [
    renderRequest(turn.run, request!),
    { role: 'assistant', text: '', calls: [{ id, name: PLAN.name, args: { todos: [gistOf(turn)] } }] },
    { role: 'tool', callId: id, text: callsBlock(turn.calls), ...imagesOf(turn.calls) },
    ...replies.flatMap(({ text }) => (text ? [{ role: 'assistant' as const, text }] : [])),
  ];
}

function callsBlock(calls: readonly Call[]): string {
  const lines = calls
    .filter(isWorthTelling)
    .map((call) => ({ tool: call.name, args: call.args, status: call.status, result: resultOf(call) }));
  return block('tool_calls', ...lines);
}

function renderRequest(run: Turn['run'], message: Message): Rendered {
  const { role, text, documents } = message;
  const due = run.trigger === 'SCHEDULE' ? `${block('notice', SCHEDULE_IS_DUE)}\n\n` : '';
  const said = role === 'SYSTEM' ? `${block('notice', text)}\n${TELL_THE_USER}` : due + text;
  const citing = documents?.some(({ sources }) => sources?.length) ? `\n\n${CITE}` : '';
  const [attached, attachmentIds] = [documents ? `${renderDocuments(documents)}\n\n` : '', imagesSentWith(message)];
  return {
    role: 'user',
    text: `${attached}${said}\n\n${contextOf(run)}${citing}`,
    ...(attachmentIds.length > 0 && { attachmentIds }),
  };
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

function renderReply({ text, controls, replay }: Message, toolCalls: Call[], available: AvailableTools): ChatMessage[] {
  const names = [available.control?.name, available.search?.name];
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
    ...calls.map(({ id, result }): ChatMessage => ({
      role: 'tool',
      callId: id,
      text: result ?? '',
      ...imagesOf(toolCalls.filter((call) => call.id === id)),
    })),
  ];
}

/** The card's data, with what the user did to the call if they did anything. */
function resultOf(call: Call): unknown {
  const { card, proposedArgs, pressed } = call;
  const result = dataForModel(call);
  const imagesLost = card?.imageIds?.length === 0;
  if (!proposedArgs && pressed.length === 0 && !imagesLost) return result;
  const fields = typeof result === 'object' && !Array.isArray(result) ? result : { result };
  return {
    ...fields,
    ...(imagesLost && { imagesCouldNotBeKept: true }),
    ...(proposedArgs && { userEditedTheArguments: true }),
    ...(pressed.length > 0 && { userLaterPressed: pressed }),
  };
}
