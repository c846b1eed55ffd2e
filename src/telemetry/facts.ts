import type { StageName } from '../platform/index.js';
import {
  type Approval,
  type Committed,
  endsRun,
  isOpen,
  type ModelCall,
  type RunState,
  type ToolCall,
} from '../sessions/index.js';

export interface Period {
  from: Date;
  to: Date;
}

/** Something that is over, and can be counted or drawn as a span. */
export type Fact =
  | { kind: 'accepted' }
  | { kind: 'recovered'; cause: 'expired_lease' | 'handover'; at: Date }
  | ({ kind: 'queued' | 'first-token' } & Period)
  | ({ kind: 'stage'; stage: StageName; failed: boolean } & Period)
  | { kind: 'model-call'; call: ModelCall }
  | { kind: 'tool-call'; call: ToolCall; stage: StageName | undefined }
  | { kind: 'approval'; approval: Approval }
  | ({ kind: 'ended'; state: RunState } & Period);

export function factsOfTaking({ run: { status, expiredLeases }, calls }: RunState): Fact[] {
  const wasWoken = calls.some((call) =>
    call.effect === 'agent' ? isOpen(call) && call.clientAnswer : call.runsAs && call.status === 'PENDING',
  );
  if ((status !== 'RUNNING' || wasWoken) && expiredLeases === 0) return [];
  return [{ kind: 'recovered', cause: expiredLeases > 0 ? 'expired_lease' : 'handover', at: new Date() }];
}

/** From the commit alone, so it does not matter which process made the commits before it. */
export function factsOfCommit({ run, events, change }: Committed): Fact[] {
  if (!change) return [{ kind: 'accepted' }];
  const { before, state, rows, emittedAt } = change;
  const facts = [...(rows.modelCalls?.values() ?? [])].map((call): Fact => ({ kind: 'model-call', call }));
  let waiting = before.status === 'QUEUED';
  let step = before.status === 'RUNNING' ? { stage: before.stage, from: before.stageStartedAt } : undefined;

  for (const [index, { body }] of events.entries()) {
    const to = new Date(emittedAt[index] ?? Date.now());
    if (body.type === 'STEP_STARTED') {
      if (waiting) facts.push({ kind: 'queued', from: run.queuedAt, to });
      waiting = false;
      step = { stage: body.stepName, from: to };
    } else if (body.type === 'STEP_FINISHED') {
      const failed = run.status === 'FAILED' && body.stepName === run.stage;
      facts.push({ kind: 'stage', stage: body.stepName, failed, from: step?.from ?? to, to });
      step = undefined;
    } else if (body.type === 'TEXT_MESSAGE_START') {
      // No client sees the text before it is committed, which is now.
      if (isFirstText(state, body.messageId)) facts.push({ kind: 'first-token', from: run.queuedAt, to: new Date() });
    } else if (body.type === 'TOOL_CALL_RESULT') {
      const call = state.calls.find(({ id }) => id === body.toolCallId);
      if (call) facts.push({ kind: 'tool-call', call, stage: step?.stage });
    } else if (body.type === 'CUSTOM' && body.name === 'ApprovalDecided') {
      const approval = state.approvals.find(({ id }) => id === body.value.approvalId);
      if (approval && !approval.delegated) facts.push({ kind: 'approval', approval });
    } else if (endsRun(body)) {
      facts.push({ kind: 'ended', state, from: run.retriedAt ?? run.createdAt, to });
    }
  }
  return facts;
}

/** Whether it is the first text since the run was accepted, resumed or retried. */
function isFirstText({ run, messages }: RunState, messageId: string): boolean {
  const first = messages.find(({ role, text, createdAt }) => role === 'ASSISTANT' && text && createdAt >= run.queuedAt);
  return !first || first.id === messageId;
}
