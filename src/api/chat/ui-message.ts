import {
  inputIdOf,
  type Approval,
  isOpen,
  type Message,
  type RunState,
  showTodo,
  type Source,
  type StoredCard,
  type ToolCall,
} from '../../sessions/index.js';
import type { Attachment } from '../../storage/index.js';

// A run as useChat holds it: one message for its input, and one for all the rest. History and streams both come from here.

/** The one place for fields of our own that both versions of the client keep on a part. */
type Ours = { tercet: Record<string, unknown> };

export type ToolState =
  | { state: 'input-available' }
  | { state: 'approval-requested'; approval: { id: string; descriptor: object } }
  | { state: 'output-denied'; approval: { id: string; approved: false; reason?: string } }
  | { state: 'output-available'; output: unknown; preliminary?: true }
  | { state: 'output-error'; errorText: string; resultProviderMetadata: Ours };

export type ToolPart = ToolState & {
  type: `tool-${string}`;
  toolCallId: string;
  input: unknown;
  /** False only where the client is to run it now. */
  providerExecuted: boolean;
  callProviderMetadata?: Ours;
};

export interface TextPart {
  type: 'text';
  text: string;
  state: 'streaming' | 'done';
  providerMetadata: { tercet: { messageId: string; truncated?: true } };
}

export type SourcePart = { sourceId: string; title: string; providerMetadata: Ours } & (
  { type: 'source-url'; url: string } | { type: 'source-document'; mediaType: string }
);

export type AnswerPart = TextPart | ToolPart | SourcePart | { type: 'data-todos'; id: 'todos'; data: unknown };

/** A reply of the model, or what else belongs together. */
export interface Step {
  id: string;
  parts: AnswerPart[];
}

export interface UiMessage {
  id: string;
  role: 'user' | 'system' | 'assistant';
  parts: object[];
  metadata: object;
}

/** A run, with what its rows only point to. */
export interface RunView {
  state: RunState;
  earlierCalls: ToolCall[];
  /** The calls of its descendants that it has asked about. */
  delegatedCalls: ToolCall[];
  /** What has been streamed of its open message. */
  openText: string;
  urlOf: (blobId: string) => string;
}

export function inputMessage(
  { state: { run, messages }, urlOf }: RunView,
  attachments: Map<string, Attachment>,
): UiMessage {
  const { role, text, attachmentIds } = messages[0]!;
  const files = (attachmentIds ?? [])
    .flatMap((id) => attachments.get(id) ?? [])
    .map(({ id, mimeType, name }) => ({
      type: 'file',
      mediaType: mimeType,
      filename: name ?? undefined,
      url: urlOf(id),
      providerMetadata: { tercet: { attachmentId: id } },
    }));
  return {
    id: inputIdOf(run),
    role: role === 'SYSTEM' ? 'system' : 'user',
    parts: [...files, ...(text ? [{ type: 'text', text }] : [])],
    metadata: { sessionId: run.sessionId, runId: run.id, trigger: run.trigger },
  };
}

export function answerMessage(view: RunView): UiMessage {
  const parts = stepsOf(view).flatMap((step) => [{ type: 'step-start' }, ...step.parts]);
  return { id: view.state.run.id, role: 'assistant', parts, metadata: metadataOf(view.state.run) };
}

export function metadataOf({ id, sessionId, status, error, rating }: RunState['run']): object {
  return { sessionId, runId: id, status, rating, error: error && { code: error.code, message: error.message } };
}

export function isTool(part: AnswerPart): part is ToolPart {
  return 'toolCallId' in part;
}

export function waitsForClient(part: AnswerPart): boolean {
  return isTool(part) && (part.state === 'approval-requested' || !part.providerExecuted);
}

/** useChat sends by itself once all the calls of the last step are answered, so what waits for it stands alone there. */
export function stepsOf(view: RunView): Step[] {
  const { run, messages, todos } = view.state;
  const replies = messages.slice(1).filter(({ shown }) => shown);
  const stepOf = (message: Message): Step => ({ id: message.id, parts: partsOf(view, message) });
  const plan: AnswerPart[] = todos.length > 0 ? [{ type: 'data-todos', id: 'todos', data: todos.map(showTodo) }] : [];
  const earlier = view.earlierCalls.map((call) => ({
    ...toolPart(view, call),
    callProviderMetadata: { tercet: { earlier: true } },
  }));
  const steps: Step[] = [
    { id: 'earlier', parts: earlier },
    ...replies.filter(({ stage }) => stage === 'intent').map(stepOf),
    { id: 'todos', parts: plan },
    ...replies.filter(({ stage }) => stage !== 'intent').map(stepOf),
    ...(run.openMessageId
      ? [{ id: run.openMessageId, parts: [textPart(run.openMessageId, view.openText, 'streaming')] }]
      : []),
  ];
  return [
    ...steps.map(({ id, parts }) => ({ id, parts: parts.filter((part) => !waitsForClient(part)) })),
    { id: 'waiting', parts: steps.flatMap(({ parts }) => parts.filter(waitsForClient)) },
  ].filter(({ parts }) => parts.length > 0);
}

export function textPart(messageId: string, text: string, state: TextPart['state'], truncated = false): TextPart {
  return { type: 'text', text, state, providerMetadata: { tercet: { messageId, ...(truncated && { truncated }) } } };
}

function partsOf(view: RunView, { id, text, truncated, sources }: Message): AnswerPart[] {
  const { run, calls, approvals } = view.state;
  const own = calls.filter(({ messageId }) => messageId === id);
  // One whose turn has not come would keep useChat from sending the answers for those before it.
  const hasBegun = (call: ToolCall) =>
    call.status !== 'PENDING' ||
    approvals.some(({ toolCallId }) => toolCallId === call.id) ||
    (call.effect === 'client' && (call.clientAnswer !== null || run.status === 'AWAITING_CLIENT_TOOL'));
  const askedHere = (call: ToolCall) => {
    const askedAt = approvals.find(({ toolCallId }) => toolCallId === call.id)!.createdAt;
    return (
      calls.findLast(({ effect, startedAt }) => effect === 'agent' && startedAt && startedAt <= askedAt)?.messageId ===
      id
    );
  };
  return [
    ...(text ? [textPart(id, text, 'done', truncated ?? false)] : []),
    ...(sources ?? []).map(sourcePart),
    ...[...own.filter(hasBegun), ...view.delegatedCalls.filter(askedHere)].map((call) => toolPart(view, call)),
  ];
}

function sourcePart(source: Source): SourcePart {
  const { title, url } = source.document;
  const shared = { sourceId: String(source.mark), title, providerMetadata: { tercet: { ...source } } };
  return url ? { type: 'source-url', url, ...shared } : { type: 'source-document', mediaType: 'text/plain', ...shared };
}

function toolPart(view: RunView, call: ToolCall): ToolPart {
  const { id: toolCallId, name, args, effect, clientAnswer } = call;
  const providerExecuted = !(effect === 'client' && isOpen(call) && !clientAnswer);
  return { type: `tool-${name}`, toolCallId, input: args, providerExecuted, ...stateOf(view, call) };
}

function stateOf(view: RunView, { id, status, card, progress, effect, clientAnswer }: ToolCall): ToolState {
  const approval = view.state.approvals.findLast(({ toolCallId }) => toolCallId === id);
  if (approval?.status === 'PENDING')
    return { state: 'approval-requested', approval: { id: approval.id, descriptor: descriptorOf(view, approval) } };
  if (approval && approval.status !== 'APPROVED')
    return {
      state: 'output-denied',
      approval: { id: approval.id, approved: false, reason: approval.reason ?? undefined },
    };
  if (effect === 'client' && clientAnswer && 'result' in clientAnswer)
    return { state: 'output-available', output: clientAnswer.result };
  if (!card)
    return progress
      ? { state: 'output-available', output: { progress }, preliminary: true }
      : { state: 'input-available' };
  if (status === 'SUCCEEDED' || status === 'DEFERRED') return { state: 'output-available', output: cardOf(view, card) };
  return {
    state: 'output-error',
    errorText: card.text,
    resultProviderMetadata: { tercet: { status, card: cardOf(view, card) } },
  };
}

function descriptorOf(
  view: RunView,
  { preview, inputSchema, expiresAt, rule, afterUntrusted, delegated }: Approval,
): object {
  return {
    preview: cardOf(view, preview),
    inputSchema,
    expiresAt: expiresAt.toISOString(),
    agent: delegated?.agent ?? view.state.run.agent,
    editable: rule?.editable ?? null,
    mayStand: rule?.standing ?? false,
    afterUntrusted: afterUntrusted ?? [],
  };
}

function cardOf({ urlOf }: RunView, { imageIds, ...card }: StoredCard): object {
  return { ...card, images: (imageIds ?? []).map((id) => ({ id, url: urlOf(id) })) };
}
