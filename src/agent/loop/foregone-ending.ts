import { isDeepStrictEqual } from 'node:util';
import type { ClientAnswer, RunState, ToolCall } from '../../sessions/index.js';
import { jsonCard } from '../../tools/index.js';
import { approvalOf } from '../transitions/approvals.js';
import { type Ending, failed, notRun, outcomeUnknown, succeeded } from '../transitions/call-endings.js';
import { wasSent } from '../transitions/calls.js';

/** The ending of a call that is settled without its tool being run, and without the user being asked. */
export function foregoneEnding(state: RunState, call: ToolCall): Ending | undefined {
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

function isSameCall(earlier: ToolCall, call: ToolCall): boolean {
  return (
    earlier.name === call.name &&
    [earlier.args, earlier.proposedArgs].some((args) => isDeepStrictEqual(args, call.args))
  );
}

function endingOfAnswer(answer: ClientAnswer): Ending {
  if ('result' in answer) return succeeded(jsonCard(answer.result));
  return 'error' in answer ? failed(answer.error) : notRun("The user's app did not answer in time.", 'EXPIRED');
}
