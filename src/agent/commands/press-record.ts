import type { Sql } from '../../platform/index.js';
import type { ToolCall } from '../../sessions/index.js';

/** What pressing a button reads and changes of a call. */
export interface PressState extends Pick<ToolCall, 'id' | 'runId' | 'name' | 'card' | 'pressed'> {
  pressEndsAt: Date | null;
  /** Whoever sent the last press should have reported back by now. */
  overdue: boolean | null;
}

const LOAD = `
  SELECT id, "runId", name, card, pressed, "pressEndsAt", "pressEndsAt" < now() AS overdue
  FROM tercet.tool_call WHERE id = $1`;

const UNCHANGED = `id = $1 AND pressed = $2 AND "pressEndsAt" IS NOT DISTINCT FROM $3`;

// In whole milliseconds, so that it can be compared after a trip through a Date.
const MARK = `
  UPDATE tercet.tool_call
  SET pressed = pressed || $4::text, "pressEndsAt" = date_trunc('milliseconds', now()) + $5 * interval '1 millisecond'
  WHERE ${UNCHANGED} RETURNING pressed, "pressEndsAt"`;

const UNMARK = `
  UPDATE tercet.tool_call SET pressed = pressed[1:cardinality(pressed) - 1], "pressEndsAt" = NULL WHERE ${UNCHANGED}`;

const SETTLE = `UPDATE tercet.tool_call SET pressed = $4, card = $5, "pressEndsAt" = NULL WHERE ${UNCHANGED} RETURNING id`;

// The timeout frees the lock of a process that has frozen.
const TAKE_TURN = `
  SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0)) AS taken,
    set_config('idle_in_transaction_session_timeout', $2, true)`;

const expected = ({ id, pressed, pressEndsAt }: PressState) => [id, pressed, pressEndsAt];

export async function loadPress(sql: Sql, toolCallId: string): Promise<PressState | undefined> {
  return (await sql.query<PressState>(LOAD, [toolCallId]))[0];
}

/** Records that the press is about to be sent. Undefined if another press came first. */
export async function markPress(sql: Sql, call: PressState, key: string, ms: number): Promise<PressState | undefined> {
  const [row] = await sql.query<Partial<PressState>>(MARK, [...expected(call), key, ms]);
  return row && { ...call, ...row };
}

export async function unmarkPress(sql: Sql, call: PressState): Promise<void> {
  await sql.query(UNMARK, expected(call));
}

/** False if the call is no longer as it was read. */
export async function settlePress(sql: Sql, call: PressState, next: Pick<PressState, 'pressed' | 'card'>) {
  return (await sql.query(SETTLE, [...expected(call), next.pressed, JSON.stringify(next.card)])).length > 0;
}

/** Keeps other presses of the card out until the transaction ends, while leaving its session free. */
export async function takeTurnAt(transaction: Sql, call: PressState, ms: number): Promise<boolean> {
  const [row] = await transaction.query<{ taken: boolean }>(TAKE_TURN, [`tercet press ${call.id}`, String(ms)]);
  return row?.taken === true && (await loadPress(transaction, call.id))?.pressed.length === call.pressed.length;
}
