import type { Transaction } from '../../platform/index.js';
import { debitStanding, RunRecord, ToolCall } from '../../sessions/index.js';
import { requireApproval, updateCall } from '../transitions/calls.js';

/** Debits the user's standing approval in the transaction that starts the call. If none covers it, they are to be asked. */
export async function payByStanding(transaction: Transaction, record: RunRecord, call: ToolCall): Promise<boolean> {
  const allowanceId = await debitStanding(transaction, record.run, call);
  if (allowanceId) record.audit('standing.used', record.run.caller, updateCall(record, call, { allowanceId }));
  else requireApproval(record, call);
  return allowanceId !== undefined;
}
