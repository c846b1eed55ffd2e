import type { Schema, StageName } from '../../platform/index.js';
import type { Approval } from '../entities/approval.entity.js';
import type { ModelCall } from '../entities/model-call.entity.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import type { LoggedEvent } from '../events/event.js';
import { stageValue } from '../graphql/stage-value.js';
import type { RunState } from '../record/run-record.js';

export type TimelineEntry = Schema.TimelineEntry & { __typename: string } & Record<string, unknown>;

interface Step {
  stage: StageName;
  start: Date;
  end: Date | undefined;
  work: TimelineEntry[];
}

const byStart = (a: TimelineEntry, b: TimelineEntry) => a.startedAt.getTime() - b.startedAt.getTime();
const earlier = (a: Date, b: Date | undefined) => (b && b < a ? b : a);

/** A run's rows and its step and error events as one list, in the order in which things began. */
export function timelineOf(state: RunState, events: LoggedEvent[]): TimelineEntry[] {
  const steps = stepsOf(events);
  const outsideSteps: TimelineEntry[] = [];
  for (const { stage, entry } of workOf(state)) {
    const step = steps.find(({ stage: own, end }) => own === stage && (!end || end >= entry.startedAt));
    (step?.work ?? outsideSteps).push(entry);
  }
  fitToWork(steps);
  // The sort is stable, so this is the order within one millisecond.
  return [
    ...steps.flatMap((step) => [stageEntry(step), ...step.work]),
    ...outsideSteps,
    ...state.approvals.map(approvalEntry),
    ...errorsOf(state, events),
    ...cancelOf(state),
  ].sort(byStart);
}

function stepsOf(events: LoggedEvent[]): Step[] {
  // Steps do not overlap, and one is closed before a run fails, so the event after a start is its end.
  return events.flatMap(({ body, at }, index) =>
    body.type === 'STEP_STARTED' ? { stage: body.stepName, start: at, end: events[index + 1]?.at, work: [] } : [],
  );
}

function workOf({ modelCalls, calls, messages }: RunState) {
  const stageOf = ({ messageId }: ToolCall) => messages.find(({ id }) => id === messageId)?.stage;
  return [
    ...calls.flatMap((call) => toolCallEntry(call).map((entry) => ({ stage: stageOf(call), entry }))),
    ...modelCalls.map((call) => ({ stage: call.stage, entry: modelCallEntry(call) })),
  ].sort((a, b) => byStart(a.entry, b.entry));
}

/** An event has the time of its commit, and a step's events may wait for one through a model call or two. */
function fitToWork(steps: Step[]): void {
  let nextStart: Date | undefined;
  for (const step of steps.toReversed()) {
    step.end &&= earlier(step.end, nextStart);
    nextStart = step.start = earlier(earlier(step.start, step.end), step.work[0]?.startedAt);
  }
}

function span(startedAt: Date, end: Date | null | undefined): Schema.TimelineEntry {
  return { startedAt, durationMs: end ? Math.max(0, end.getTime() - startedAt.getTime()) : null };
}

function stageEntry({ stage, start, end }: Step): TimelineEntry {
  return { __typename: 'StageEntry', ...span(start, end), stage: stageValue(stage) };
}

function modelCallEntry({ stage, ...call }: ModelCall): TimelineEntry {
  return { __typename: 'ModelCallEntry', ...call, stage: stageValue(stage) };
}

function approvalEntry(approval: Approval): TimelineEntry {
  const { createdAt, decidedAt, reason } = approval;
  return { __typename: 'ApprovalEntry', ...span(createdAt, decidedAt), approval, reason };
}

function toolCallEntry(toolCall: ToolCall): TimelineEntry[] {
  const { startedAt, finishedAt, proposedArgs } = toolCall;
  const start = startedAt ?? finishedAt;
  return start ? [{ __typename: 'ToolCallEntry', ...span(start, finishedAt), toolCall, proposedArgs }] : [];
}

/** The events have the errors that were retried too, but the row outlives them. */
function errorsOf({ run }: RunState, events: LoggedEvent[]): TimelineEntry[] {
  const logged = events.flatMap(({ body, at }) => (body.type === 'RUN_ERROR' ? { at, error: body } : []));
  const stored = run.error && run.finishedAt ? [{ at: run.finishedAt, error: run.error }] : [];
  return (logged.length > 0 ? logged : stored).map(({ at, error: { code, message } }) => ({
    __typename: 'ErrorEntry',
    ...span(at, at),
    code,
    message,
  }));
}

function cancelOf({ run: { status, finishedAt, cancelledBy } }: RunState): TimelineEntry[] {
  return status === 'CANCELLED' && finishedAt
    ? [{ __typename: 'CancelEntry', ...span(finishedAt, finishedAt), cancelledBy }]
    : [];
}
