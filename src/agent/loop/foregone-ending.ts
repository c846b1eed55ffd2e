import type { ClientAnswer, RunState, ToolCall } from '../../sessions/index.js';
import { jsonCard, type ToolSet } from '../../tools/index.js';
import { approvalOf } from '../transitions/approvals.js';
import {
  type Ending,
  failed,
  isRepeat,
  notRun,
  outcomeUnknown,
  repeated,
  succeeded,
} from '../transitions/call-endings.js';
import { wasSent } from '../transitions/calls.js';
import { firstOfRepeat, isSameCall, isWrite } from './repeats.js';

type Tools = Pick<ToolSet, 'find'>;

/** The ending of a call that is settled without its tool being run, and without the user being asked. */
export function foregoneEnding(state: RunState, call: ToolCall, tools: Tools): Ending | undefined {
  if (call.clientAnswer) return endingOfAnswer(call.clientAnswer);
  if (wasSent(call)) {
    return call.idempotent ? undefined : outcomeUnknown('The worker stopped while this call was under way.');
  }

  const approval = approvalOf(state, call);
  if (approval?.status === 'EXPIRED') return notRun('The user did not decide in time, so it was not done.', 'EXPIRED');
  if (approval?.status === 'REJECTED') {
    return notRun(`The user rejected it${approval.reason ? `, saying: ${approval.reason}` : '.'}`, 'REJECTED');
  }

  const twins = state.calls.filter((other) => other.id !== call.id && isSameCall(other, call));
  if (twins.some(({ status }) => status === 'OUTCOME_UNKNOWN')) {
    return notRun('The same call was made earlier and its outcome is unknown, so it is not repeated.');
  }
  if (approval) return undefined;

  const first = tools.find(call.name)?.repeatable ? undefined : firstOfRepeat(state, call);
  if (first) return repeated(first);
  const undone = !call.needsApproval && isWrite(call) && undoneWriteBefore(state, call, tools);
  if (undone) return notRun(`Not done, as "${undone.name}" before it was not. Call it again if it is still wanted.`);

  const refusals = state.approvals.filter(({ status }) => status === 'REJECTED' || status === 'EXPIRED');
  if (refusals.some(({ toolCallId }) => twins.some(({ id }) => id === toolCallId))) {
    return notRun(
      'The user was asked about this very call and did not approve it. Do not propose it again.',
      'REJECTED',
    );
  }
  if (call.needsApproval && refusals.some(({ status, reason }) => status === 'REJECTED' && !reason)) {
    return notRun(
      'The user has rejected a call without giving a reason, so nothing more is asked in this run.',
      'REJECTED',
    );
  }
  return undefined;
}

/** A reply's later writes may count on it, as a confirmation does on its order, and nobody has looked at those. */
function undoneWriteBefore(state: RunState, call: ToolCall, tools: Tools): ToolCall | undefined {
  return state.calls.find((earlier) => {
    if (earlier.messageId !== call.messageId || earlier.position >= call.position) return false;
    // A call with wrong arguments has no effect on record.
    const effect = earlier.effect ?? tools.find(earlier.name)?.effect ?? 'read';
    if (effect === 'read' || earlier.status === 'SUCCEEDED' || isRepeat(earlier)) return false;
    return earlier.needsApproval || earlier.startedAt === null;
  });
}

function endingOfAnswer(answer: ClientAnswer): Ending {
  if ('result' in answer) return succeeded(jsonCard(answer.result));
  return 'error' in answer ? failed(answer.error) : notRun("The user's app did not answer in time.", 'EXPIRED');
}
