import type { RunRecord, StoredPayload } from '../../sessions/index.js';
import { isStoringData, storedResultCard, type StoringCall } from '../results/stored-result-card.js';
import { updateCall } from './calls.js';

/** Says where a large result and its images went, or that they were not kept. The call has succeeded either way. */
export function settleResult(
  record: RunRecord,
  call: StoringCall,
  payload: StoredPayload | null,
  imageIds: string[] = [],
): void {
  const state = payload ? 'STORED' : 'NOT_KEPT';
  const settled = isStoringData(call) ? storedResultCard({ ...call.card.data, state }, call.card.actions) : call.card;
  const card = call.card.imageIds === null ? { ...settled, imageIds } : settled;
  updateCall(record, call, { card, payload });
  record.emit({ type: 'CUSTOM', name: 'CardUpdated', value: { toolCallId: call.id, card } });
}
