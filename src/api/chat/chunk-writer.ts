import { isDeepStrictEqual } from 'node:util';
import { isPaused, isUnderWay, type Run } from '../../sessions/index.js';
import {
  type AnswerPart,
  isTool,
  metadataOf,
  type RunView,
  stepsOf,
  type TextPart,
  textPart,
  type ToolPart,
  waitsForClient,
} from './ui-message.js';

/** What the client has of a message from an earlier stream: the ids of its calls and sources, and how much of each text. */
export interface Received {
  keys: Set<string>;
  texts: Map<string, number>;
  /** The input of each call that it has just decided. */
  decided: Map<string, unknown>;
}

export interface Client {
  /** Version 7 can be told to drop text. Version 6 fails on that chunk. */
  resetsSteps: boolean;
  received?: Received | undefined;
}

/** Writes the chunks that bring useChat's copy of a run's message up to date. It does no I/O: they gather until they are taken. */
export class ChunkWriter {
  finished = false;
  private readonly chunks: object[] = [];
  private readonly received: Received;
  /** As last written. */
  private readonly parts = new Map<string, AnswerPart>();
  /** The step that this stream has open, and the keys of the parts that it put there. */
  private step: { id: string; keys: string[] } | undefined;
  private openTextId: string | undefined;

  constructor(
    run: Run,
    private readonly client: Client,
  ) {
    this.received = client.received ?? { keys: new Set(), texts: new Map(), decided: new Map() };
    this.chunks.push({ type: 'start', messageId: run.id, messageMetadata: metadataOf(run) });
  }

  take(): object[] {
    return this.chunks.splice(0);
  }

  addText(messageId: string, delta: string): void {
    if (this.openTextId !== messageId) {
      this.enter(messageId);
      this.openTextId = messageId;
      this.chunks.push({
        type: 'text-start',
        id: messageId,
        providerMetadata: textPart(messageId, '', 'streaming').providerMetadata,
      });
    }
    if (delta) this.chunks.push({ type: 'text-delta', id: messageId, delta });
    this.received.texts.set(messageId, (this.received.texts.get(messageId) ?? 0) + delta.length);
  }

  /** It finishes the stream if the run has paused or ended. */
  catchUp(view: RunView): void {
    const { run } = view.state;
    const steps = stepsOf(view);
    if (this.openTextId && !steps.some(({ id }) => id === this.openTextId)) this.discardText(this.openTextId);
    for (const { id, parts } of steps) {
      for (const part of parts) {
        if (part.type === 'text') this.writeText(part);
        else this.write(part, id);
      }
    }
    if (isUnderWay(run)) return;

    this.chunks.push({ type: 'message-metadata', messageMetadata: metadataOf(run) });
    if (run.error) return this.fail(run.error.message);
    this.leaveStep();
    if (run.status === 'CANCELLED') this.chunks.push({ type: 'abort' });
    this.chunks.push({ type: 'finish', finishReason: finishReasonOf(view) });
    this.finished = true;
  }

  fail(errorText: string): void {
    this.chunks.push({ type: 'error', errorText });
    this.finished = true;
  }

  private writeText({ text, state, providerMetadata }: TextPart): void {
    const id = providerMetadata.tercet.messageId;
    const rest = text.slice(this.received.texts.get(id) ?? 0);
    if (rest) this.addText(id, rest);
    if (state === 'done' && this.openTextId === id) this.endText(id, providerMetadata);
  }

  private discardText(messageId: string): void {
    this.endText(messageId, { tercet: { messageId, discarded: true } });
    if (this.client.resetsSteps) this.chunks.push({ type: 'reset-step' });
  }

  private endText(id: string, providerMetadata: object): void {
    this.chunks.push({ type: 'text-end', id, providerMetadata });
    this.openTextId = undefined;
  }

  private write(part: Exclude<AnswerPart, TextPart>, stepId: string): void {
    const key = isTool(part) ? part.toolCallId : part.type === 'data-todos' ? part.id : part.sourceId;
    if (isDeepStrictEqual(this.parts.get(key), part)) return;
    this.parts.set(key, part);
    if (part.type === 'data-todos') return void this.chunks.push(part);

    if (!this.received.keys.has(key)) {
      this.received.keys.add(key);
      this.makeRoomFor(part, stepId);
      this.step?.keys.push(key);
      this.chunks.push(isTool(part) ? inputChunk(part) : part);
    } else if (isTool(part) && this.wasEdited(part)) this.chunks.push(inputChunk(part));
    if (isTool(part)) this.chunks.push(...stateChunks(part));
  }

  /** Outside the client's last step, the new input would make a second part. */
  private wasEdited({ toolCallId, input }: ToolPart): boolean {
    const { decided } = this.received;
    return !this.step && decided.has(toolCallId) && !isDeepStrictEqual(decided.get(toolCallId), input);
  }

  /**
   * A question gets a step of its own only to get away from a call that is still at work. One that is asked again cannot be
   * moved, and must still be in the last step then.
   */
  private makeRoomFor(part: AnswerPart, stepId: string): void {
    if (!waitsForClient(part)) return this.enter(stepId);
    const isCrowded = this.step?.keys.some((key) => isAtWork(this.parts.get(key)!));
    const isFirst = !this.step && !this.client.received;
    if (!isCrowded && !isFirst) return;
    this.leaveStep();
    this.enter(stepId);
  }

  private enter(id: string): void {
    if (this.step?.id === id) return;
    this.leaveStep();
    this.chunks.push({ type: 'start-step' });
    this.step = { id, keys: [] };
  }

  private leaveStep(): void {
    if (this.step) this.chunks.push({ type: 'finish-step' });
    this.step = undefined;
  }
}

function isAtWork(part: AnswerPart): boolean {
  if (!isTool(part) || waitsForClient(part)) return false;
  return part.state === 'input-available' || (part.state === 'output-available' && part.preliminary === true);
}

function inputChunk({ type, toolCallId, input, providerExecuted, callProviderMetadata }: ToolPart): object {
  const toolName = type.slice('tool-'.length);
  return {
    type: 'tool-input-available',
    toolCallId,
    toolName,
    input,
    providerExecuted,
    providerMetadata: callProviderMetadata,
  };
}

function stateChunks(part: ToolPart): object[] {
  const { toolCallId, providerExecuted } = part;
  switch (part.state) {
    case 'input-available':
      return [];
    case 'approval-requested':
      return [
        {
          type: 'tool-approval-request',
          toolCallId,
          approvalId: part.approval.id,
          approvalDescriptor: part.approval.descriptor,
        },
      ];
    case 'output-denied':
      return [{ type: 'tool-output-denied', toolCallId }];
    case 'output-available':
      return [
        {
          type: 'tool-output-available',
          toolCallId,
          providerExecuted,
          output: part.output,
          preliminary: part.preliminary,
        },
      ];
    case 'output-error':
      return [
        {
          type: 'tool-output-error',
          toolCallId,
          providerExecuted,
          errorText: part.errorText,
          providerMetadata: part.resultProviderMetadata,
        },
      ];
  }
}

function finishReasonOf({ state: { run, messages } }: RunView): string {
  if (isPaused(run)) return 'tool-calls';
  if (run.status === 'CANCELLED') return 'other';
  return messages.at(-1)?.truncated ? 'length' : 'stop';
}
