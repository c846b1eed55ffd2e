import { resultMessageId, type RunRecord, type ToolCall } from '../../sessions/index.js';
import type { Ending } from './call-endings.js';

export function updateCall(record: RunRecord, call: ToolCall, fields: Partial<ToolCall>): ToolCall {
  return record.put('calls', { ...call, ...record.calls[call.position], ...fields });
}

export function startCall(record: RunRecord, call: ToolCall): void {
  updateCall(record, call, { status: 'RUNNING', startedAt: call.startedAt ?? new Date() });
}

export function endCall(record: RunRecord, call: ToolCall, { status, card }: Ending): void {
  updateCall(record, call, { status, card, finishedAt: new Date() });
  record.update({ expiredLeases: 0 });
  record.emit({
    type: 'TOOL_CALL_RESULT',
    messageId: resultMessageId(call.id),
    toolCallId: call.id,
    role: 'tool',
    content: JSON.stringify(card),
    metadata: { status },
  });
}

/** Whether it has left Tercet's hands, so that it may have had an effect that no rollback takes back. */
export function wasSent(call: ToolCall): boolean {
  return call.effect === 'external' && call.status === 'RUNNING';
}
