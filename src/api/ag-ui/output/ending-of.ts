import { outcomeOfPause } from '../../../agent/index.js';
import { type Conversation, hasEnded, isPaused } from '../../../sessions/index.js';
import type { Ending } from './ag-ui-run.js';

/** How a stream ends if the conversation has nothing more for it. With no target, that is once it has been shown. */
export function endingOf({ runs }: Conversation, targetId: string | undefined): Ending | undefined {
  const paused = runs.find(({ run }) => isPaused(run));
  if (paused) return { outcome: outcomeOfPause(paused) };
  if (!targetId) return { outcome: { type: 'success' } };

  const target = runs.find(({ run }) => run.id === targetId)?.run;
  if (!target) return { code: 'NOT_FOUND', message: 'The thread has been deleted.' };
  if (!hasEnded(target)) return undefined;
  if (target.error) return { code: target.error.code, message: target.error.message };
  return { outcome: { type: target.status === 'CANCELLED' ? 'cancelled' : 'success' } };
}
