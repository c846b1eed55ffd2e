import type { Caller } from '../../auth/index.js';
import type { Run } from '../../sessions/index.js';
import type { ToolContext } from '../../tools/index.js';

export function toolContextOf(
  run: Run,
  toolCallId: string,
  signal: AbortSignal,
  caller: Caller = run.caller,
): ToolContext {
  const { id: runId, sessionId, lineage, timeZone, locale } = run;
  const ids = {
    sessionId,
    ...(lineage && { rootSessionId: lineage.rootSessionId }),
    runId,
    toolCallId,
    idempotencyKey: toolCallId,
  };
  return { ...ids, caller, timeZone, locale, clientContext: run.context ?? undefined, signal };
}
