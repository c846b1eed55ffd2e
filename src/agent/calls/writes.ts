import { beginningOf } from '../../platform/index.js';
import type { Change, RunState, ToolCall } from '../../sessions/index.js';
import { isRepeat, wasUnknown } from './call-results.js';

// What a message has written, across the runs that work on it.

const RESULT_CHARS = 300;

/** A task for another agent counts as one, since that agent may write. */
export function isWrite({ effect }: Pick<ToolCall, 'effect'>): boolean {
  return effect === 'database' || effect === 'external' || effect === 'agent';
}

export function mayHaveHappened({ status }: Pick<Change, 'status'>): boolean {
  return status === 'SUCCEEDED' || status === 'OUTCOME_UNKNOWN' || status === 'DEFERRED';
}

/** A run's writes, with those of its children in place of the calls that asked for them. */
export function changesOf(state: RunState): Change[] {
  return state.calls
    .filter((call) => isWrite(call) && !isRepeat(call))
    .flatMap((call): Change[] => {
      if (call.effect === 'agent') return changesByChild(call);
      const { name: tool, args, proposedArgs, status, card } = call;
      const marks: Partial<Change> = {
        ...(proposedArgs && { proposedArgs }),
        ...(wasDeclined(state, call) && { declined: true }),
        ...(wasUnknown(call) && { wasUnknown: true }),
      };
      return [{ tool, args, status, result: beginningOf(card?.text ?? '', RESULT_CHARS), ...marks }];
    });
}

/** What a run that comes of this one must not do again, or ask again. */
export function changesToInherit(state: RunState): Change[] {
  return [...(state.run.lineage?.changes ?? []), ...changesOf(state)].filter(
    (change) => mayHaveHappened(change) || change.declined || change.wasUnknown,
  );
}

/** From the child's answer, since the call's own card may have been cut short. */
export function changesByChild({ clientAnswer: answer }: ToolCall): Change[] {
  return answer && 'card' in answer ? (answer.card.data as { changes: Change[] }).changes : [];
}

/** As much of a write as the rules on repeats look at. */
export type Write = Pick<ToolCall, 'name' | 'args' | 'status'> &
  Partial<Pick<ToolCall, 'proposedArgs' | 'messageId'>> & { result: unknown; declined: boolean; wasUnknown: boolean };

/** Those of these calls, their children, and the runs above, oldest first. */
export function writesAmong(
  state: RunState,
  calls: readonly ToolCall[],
  inherited = state.run.lineage?.changes ?? [],
): Write[] {
  const asWrite = ({ tool, ...change }: Change): Write => ({
    ...change,
    name: tool,
    declined: change.declined === true,
    wasUnknown: change.wasUnknown === true,
  });
  const own = calls.flatMap((call): Write[] =>
    call.effect === 'agent'
      ? changesByChild(call).map(asWrite)
      : [
          {
            ...call,
            result: call.card?.data ?? null,
            declined: wasDeclined(state, call),
            wasUnknown: wasUnknown(call),
          },
        ],
  );
  return [...inherited.map(asWrite), ...own];
}

function wasDeclined({ approvals }: RunState, { id }: ToolCall): boolean {
  return approvals.some(
    ({ toolCallId, status }) => toolCallId === id && (status === 'REJECTED' || status === 'EXPIRED'),
  );
}

export function goesToTask({ rule, runsAs }: Pick<ToolCall, 'rule' | 'runsAs'>): boolean {
  return Boolean(rule?.approvers ?? runsAs);
}
