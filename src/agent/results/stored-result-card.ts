import { beginningOf } from '../../platform/index.js';
import type { ToolCall } from '../../sessions/index.js';
import { type Card, card } from '../../tools/index.js';

export const READ_TOOL_RESULT = 'read_tool_result';

const TYPE = 'stored_result_card.v1';
const SHOWN_CHARS = 200;

export type Keeping = 'STORING' | 'STORED' | 'NOT_KEPT';

export interface StoredResult {
  /** The id of the call. */
  resultId: string;
  /** Of the whole result, in bytes. */
  size: number;
  state: Keeping;
  beginning: string;
  /** For the model. */
  note: string;
}

const WORDS: Record<Keeping, { user: string; model: string }> = {
  STORING: { user: '', model: '' },
  STORED: { user: '', model: ` Call ${READ_TOOL_RESULT} to read on, or to search it.` },
  NOT_KEPT: {
    user: ' The full result was not kept.',
    model: ' The call succeeded, but its full result was not kept.',
  },
};

/** What stands for a large result in rows, in events and before the model. */
export function storedResultCard(result: Omit<StoredResult, 'note'>, actions: Card['actions']): Card<StoredResult> {
  const { resultId, size, state, beginning } = result;
  const about = `This is only the beginning of a result of ${size} bytes.`;
  return card({
    type: TYPE,
    data: { resultId, size, state, note: about + WORDS[state].model, beginning },
    text: `${beginningOf(beginning, SHOWN_CHARS)}… (${about}${WORDS[state].user})`,
    actions,
  });
}

export type StoringCall = ToolCall & { card: Card };

/** Whether the call is done, and its full result or its images are neither stored nor given up yet. */
export function isStoring<Call extends Pick<ToolCall, 'id' | 'card'>>(call: Call): call is Call & { card: Card } {
  return call.card?.imageIds === null || isStoringData(call);
}

export function isStoringData<Call extends Pick<ToolCall, 'id' | 'card'>>(
  call: Call,
): call is Call & { card: Card<StoredResult> } {
  if (call.card?.type !== TYPE) return false;
  // A tool may pass on a card of this type, but then it is about another call.
  const result = call.card.data as Partial<StoredResult> | null;
  return result?.resultId === call.id && result.state === 'STORING';
}

/** Whether there is more of the call's result to read. */
export function isStored({ card }: Pick<ToolCall, 'card'>): boolean {
  return card?.type === TYPE && (card.data as Partial<StoredResult> | null)?.state === 'STORED';
}
