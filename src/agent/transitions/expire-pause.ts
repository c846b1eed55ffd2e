import type { RunRecord } from '../../sessions/index.js';
import { closePendingApprovals } from './approvals.js';
import { answerCall, unansweredCalls } from './client-tools.js';
import { requeue } from './stretches.js';

/** If nobody has answered in time, the run goes on and the model is told. */
export function expirePause(record: RunRecord): void {
  const { status, pauseEndsAt } = record.run;
  if (!pauseEndsAt || pauseEndsAt > new Date()) return;
  if (status === 'AWAITING_CLIENT_TOOL') {
    for (const { id } of unansweredCalls(record)) answerCall(record, id, { expired: true });
  } else {
    closePendingApprovals(record, 'EXPIRED');
    requeue(record);
  }
}
