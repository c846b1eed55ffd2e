import type { Conversation, RunState } from '../../../sessions/index.js';
import { type ResumeEntry, resumePayload } from './run-agent-input.js';

/** A conversation read before these entries were accepted, with the arguments that they edited. No event shows those. */
export function withEdits(conversation: Conversation, entries: ResumeEntry[]): Conversation {
  function editOf(approvalId: string | null): Record<string, unknown> | undefined {
    const entry = entries.find(({ interruptId }) => interruptId === approvalId);
    const payload = entry?.status === 'resolved' ? resumePayload.safeParse(entry.payload).data : undefined;
    return payload?.approved ? (payload.editedArgs as Record<string, unknown> | undefined) : undefined;
  }

  const runs = conversation.runs.map(({ run, messages, calls, approvals, todos, modelCalls }): RunState => {
    const edited = calls.map((call) => ({ ...call, args: editOf(call.approvalId) ?? call.args }));
    return { run, messages, calls: edited, approvals, todos, modelCalls };
  });
  return { ...conversation, runs };
}
