import type { RunRecord, StoredPayload } from '../../sessions/index.js';
import { storedResultCard, type StoringCall } from '../results/stored-result-card.js';
import { updateCall } from './calls.js';

/** Says where a large result went, or with no `payload` that it was not kept. The call has succeeded either way. */
export function settleResult(record: RunRecord, call: StoringCall, payload: StoredPayload | null): void {
  const card = storedResultCard({ ...call.card.data, state: payload ? 'STORED' : 'NOT_KEPT' }, call.card.actions);
  updateCall(record, call, { card, payload });
  record.emit({ type: 'CUSTOM', name: 'CardUpdated', value: { toolCallId: call.id, card } });
}
