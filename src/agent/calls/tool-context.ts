import type { Caller } from '../../auth/index.js';
import type { Run } from '../../sessions/index.js';
import type { ToolContext } from '../../tools/index.js';

export function toolContextOf(
  run: Run,
  toolCallId: string,
  signal: AbortSignal,
  caller: Caller = run.caller,
): ToolContext {
  const { id: runId, sessionId, timeZone, locale } = run;
  return { caller, sessionId, runId, toolCallId, timeZone, locale, signal, idempotencyKey: toolCallId };
}
