import type { Caller } from '../../auth/index.js';
import { isTask, rootSessionOf, Run, type RunState, ToolCall } from '../../sessions/index.js';
import type { ToolContext } from '../../tools/index.js';
import { approvalOf } from '../waits/waits.js';

/** In a task, the tool is given the ids of the call that the task holds: it need not know that it was deferred. */
export function toolContextOf(run: Run, callId: string, signal: AbortSignal, caller: Caller = run.caller): ToolContext {
  const { timeZone, locale } = run;
  const { sessionId, runId, toolCallId } = isTask(run)
    ? { sessionId: run.lineage!.parentSessionId!, runId: run.parentId!, toolCallId: run.parentCallId! }
    : { sessionId: run.sessionId, runId: run.id, toolCallId: callId };
  const rootSessionId = rootSessionOf(run);
  const ids = { sessionId, ...(rootSessionId !== sessionId && { rootSessionId }), runId, toolCallId };
  const turn = { timeZone, locale, clientContext: run.context ?? undefined, untrusted: run.untrusted.length > 0 };
  return { ...ids, idempotencyKey: toolCallId, ...turn, caller, signal, progress: () => undefined };
}

/** For a stored call that is past its approval. */
export function approvedContextOf(state: RunState, call: ToolCall, signal: AbortSignal): ToolContext {
  const { run } = state;
  const approvedBy = call.allowanceId ? run.caller : approvalOf(state, call)?.decider;
  const caller = isTask(run) ? run.caller : (approvedBy ?? run.caller);
  return { ...toolContextOf(run, call.id, signal, caller), ...(approvedBy && { approvedBy }) };
}
