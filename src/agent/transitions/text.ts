import { newId } from '../../platform/index.js';
import type { Message, RunRecord } from '../../sessions/index.js';

export function openText(record: RunRecord, delta: string): void {
  const messageId = newId();
  record.update({ openMessageId: messageId });
  record.emit({ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' });
  addText(record, delta);
}

export function addText(record: RunRecord, delta: string): void {
  const messageId = record.run.openMessageId;
  if (messageId && delta) record.emit({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta });
}

/** The open message was cut off by a crash or a failure, and does not become history. */
export function discardText(record: RunRecord): void {
  const messageId = record.run.openMessageId;
  if (!messageId) return;
  record.update({ openMessageId: null });
  record.emit({ type: 'TEXT_MESSAGE_END', messageId, metadata: { discarded: true } });
}

/** Stores a message of the assistant. If one is being streamed, this is that one, and it ends. */
export function addMessage(record: RunRecord, fields: Pick<Message, 'text' | 'shown'> & Partial<Message>): Message {
  const { id: runId, sessionId, turn, stage, openMessageId } = record.run;
  if (openMessageId) {
    record.update({ openMessageId: null });
    const metadata = fields.truncated ? { metadata: { truncated: true as const } } : {};
    record.emit({ type: 'TEXT_MESSAGE_END', messageId: openMessageId, ...metadata });
  }
  return record.put('messages', {
    id: openMessageId ?? newId(),
    sessionId,
    runId,
    turn,
    position: record.messages.length,
    role: 'ASSISTANT',
    stage,
    truncated: false,
    notes: null,
    attachmentIds: null,
    controls: null,
    replay: null,
    createdAt: new Date(),
    ...fields,
  });
}
