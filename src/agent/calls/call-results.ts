import type { Schema } from '../../platform/index.js';
import type { CallAnswer, ToolCall } from '../../sessions/index.js';
import { type Card, errorCard, jsonCard } from '../../tools/index.js';

/** How a call ended. The words on an error card are read by the model and may be shown to the user. */
export interface CallResult {
  status: Exclude<Schema.ToolCallStatus, 'PENDING' | 'RUNNING'>;
  card: Card;
}

export const succeeded = (card: Card): CallResult => ({ status: 'SUCCEEDED', card });

export const failed = (why: string): CallResult => ({ status: 'FAILED', card: errorCard('FAILED', why) });

export const invalid = (why: string): CallResult => ({ status: 'FAILED', card: errorCard('INVALID_ARGUMENTS', why) });

export const notRun = (
  why: string,
  code: 'NOT_RUN' | 'REJECTED' | 'EXPIRED' | 'CANCELLED' = 'NOT_RUN',
): CallResult => ({
  status: 'NOT_RUN',
  card: errorCard(code, why),
});

export const outcomeUnknown = (why: string): CallResult => ({
  status: 'OUTCOME_UNKNOWN',
  card: errorCard(
    'OUTCOME_UNKNOWN',
    `${why} It may have taken effect, or may yet. It will not be repeated: check before asking for it again.`,
  ),
});

/** For a call whose outcome was unknown. It keeps that mark, so that the run does not make it again. */
export function didNotHappen(how: string): CallResult {
  const { status, card } = failed(`Its outcome was unknown. ${how}`);
  return { status, card: { ...card, data: { ...(card.data as object), wasUnknown: true } } };
}

export function wasUnknown({ status, card }: Pick<ToolCall, 'status' | 'card'>): boolean {
  const data = card?.data as { wasUnknown?: unknown } | undefined;
  return status === 'OUTCOME_UNKNOWN' || (status === 'FAILED' && data?.wasUnknown === true);
}

/** A write that is not run because `first` is the same. If that has ended, the model is given its result again. */
export function repeated(first: { result: unknown } | undefined): CallResult {
  const { status, card } = notRun(
    first ? 'This was already done, so it was not done again.' : 'The same call stands earlier in this reply.',
  );
  const data = { ...(card.data as object), repeat: true, ...(first && { firstResult: first.result }) };
  return { status, card: { ...card, data } };
}

export function isRepeat({ status, card }: Pick<ToolCall, 'status' | 'card'>): boolean {
  return status === 'NOT_RUN' && (card?.data as { repeat?: unknown } | undefined)?.repeat === true;
}

/** For the repeat of a call whose receipt is in the same run. Unlike other repeats, it is no ground for a later write. */
export function besideItsReceipt({ status, card }: CallResult): CallResult {
  return { status, card: { ...card, data: { ...(card.data as object), stillUnderWay: true } } };
}

/** A repeat that was not run would read as a failure of what the first call did. */
export function isWorthTelling(call: Pick<ToolCall, 'status' | 'card'>): boolean {
  return (
    !isRepeat(call) &&
    !(call.status === 'NOT_RUN' && (call.card?.data as { stillUnderWay?: unknown } | undefined)?.stillUnderWay)
  );
}

/** For a client's call that was handed to the app, and whose run ended before its result was taken in. */
export function leftWithApp({ status, card }: CallResult): CallResult {
  return { status, card: { ...card, data: { ...(card.data as object), appMayHaveRunIt: true } } };
}

export function mayHaveRunInApp({ card }: Pick<ToolCall, 'card'>): boolean {
  return (card?.data as { appMayHaveRunIt?: unknown } | null | undefined)?.appMayHaveRunIt === true;
}

export function resultOfAnswer(
  answer: CallAnswer,
  { runsAs, effect }: Pick<ToolCall, 'runsAs' | 'effect'>,
): CallResult {
  if ('card' in answer) return answer;
  if ('result' in answer) return succeeded(jsonCard(answer.result));
  if ('error' in answer) return failed(answer.error);
  if (runsAs !== 'callback') return notRun("The user's app did not answer in time.", 'EXPIRED');
  return (effect === 'read' ? failed : outcomeUnknown)('The work was started, and its result did not come in time.');
}

export function isInvalid({ status, card }: Pick<ToolCall, 'status' | 'card'>): boolean {
  return status === 'FAILED' && (card?.data as { code?: unknown } | undefined)?.code === 'INVALID_ARGUMENTS';
}
