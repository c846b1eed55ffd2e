import type { Caller } from '../../auth/index.js';
import { type Limits, TercetError } from '../../platform/index.js';
import {
  HAD_EFFECT,
  hasEnded,
  inputIdOf,
  isWaitingNews,
  type Change,
  type Lineage,
  loadRun,
  type NewRun,
  Run,
  type RunState,
  type ToolCall,
} from '../../sessions/index.js';
import { mayHaveRunInApp } from '../calls/call-results.js';
import { changesOf, mayHaveHappened } from '../calls/writes.js';
import { titleOf } from './check-message.js';
import type { LockedSession } from './session-lock.js';

type Hidden = Pick<Run, 'id' | 'replacedBy'>;

// With those that they hid themselves. A follow-up or a scheduled run that has yet to begin is spared.
const TO_HIDE = `
  WITH visible AS (
    SELECT id FROM tercet.run WHERE "sessionId" = $1 AND turn >= $2 AND "replacedBy" IS NULL AND id <> ALL ($3::uuid[])
  )
  SELECT id, "replacedBy" FROM tercet.run
  WHERE "sessionId" = $1 AND coalesce("replacedBy", id) IN (SELECT id FROM visible) ORDER BY turn LIMIT $4`;

// A run that failed hears from its children only through the outbox, which may be behind.
const WITH_UNHEARD_CHILDREN = `
  SELECT run.id FROM tercet.run WHERE id = ANY ($1::uuid[]) AND status = 'FAILED' AND EXISTS (
    SELECT FROM tercet.tool_call call WHERE call."sessionId" = run."sessionId" AND call.turn = run.turn
      AND call.effect = 'agent' AND call."startedAt" IS NOT NULL AND call."clientAnswer" IS NULL
  )`;

const WITH_EFFECTS = `
  SELECT run.id FROM tercet.run WHERE id = ANY ($1::uuid[]) AND EXISTS (
    SELECT FROM tercet.tool_call call WHERE call."sessionId" = run."sessionId" AND call.turn = run.turn AND ${HAD_EFFECT}
  ) ORDER BY turn`;

// A summary cannot be unpicked, so one that holds a hidden turn is written anew. The title follows the first message.
const HIDE = `
  WITH hidden AS (
    UPDATE tercet.run SET "replacedBy" = $3 WHERE id = ANY ($4::uuid[])
  ), summary AS (
    DELETE FROM tercet.summary WHERE "sessionId" = $1 AND through >= $2
  )
  UPDATE tercet.session SET title = $5, "titledBy" = NULL
  WHERE id = $1 AND $5::text IS NOT NULL AND "titledBy" IS DISTINCT FROM 'user'
    AND NOT EXISTS (SELECT FROM tercet.run WHERE "sessionId" = $1 AND turn < $2 AND "replacedBy" IS NULL)`;

export interface Replacement {
  runId: string;
  how: NonNullable<Lineage['replacing']>;
  message: NewRun;
}

/** Throws unless the run is a visible turn of a conversation. */
export function checkReplaceable({ parentId, replacedBy }: Run): void {
  if (parentId)
    throw new TercetError(
      'CONFLICT',
      'A child run or a task is no turn of a conversation. Name the run that began it.',
    );
  if (replacedBy)
    throw new TercetError('CONFLICT', 'That turn has already been replaced. Read the conversation again.');
}

/** Hides a turn and those after it, and accepts the message that takes their place, in the session's one transaction. */
export async function replaceTurn(
  session: LockedSession,
  { runId, how, message }: Replacement,
  { replacedTurns }: Limits,
): Promise<Run> {
  const { transaction } = session;
  const source = await session.load(runId);
  const { sessionId, turn } = source.run;
  checkReplaceable(source.run);

  const spared = await cancelFrom(session, source.run, message.caller);
  const hidden = await transaction.query<Hidden>(TO_HIDE, [sessionId, turn, spared, replacedTurns + 1]);
  if (hidden.length > replacedTurns) {
    throw new TercetError(
      'TOO_LARGE',
      `It would hide more than ${replacedTurns} turns (limits.replacedTurns). Send a new message instead.`,
    );
  }
  const ids = hidden.map(({ id }) => id);
  for (const { id } of await transaction.query<Hidden>(WITH_UNHEARD_CHILDREN, [ids]))
    await session.cancelChildren(await session.load(id));
  await session.write();
  const withEffects = (await transaction.query<Hidden>(WITH_EFFECTS, [ids])).map(({ id }) => id);
  const [changes, pressed]: [Change[], Change[]] = [[], []];
  const mayBeRedone = (call: ToolCall) => how === 'edit' && call.status === 'SUCCEEDED' && call.pressed.length > 0;
  for (const id of withEffects) {
    const state = (await loadRun(transaction, id))!;
    changes.push(
      ...changesIn(
        state,
        state.calls.filter((call) => !mayBeRedone(call)),
      ),
    );
    pressed.push(...changesIn(state, state.calls.filter(mayBeRedone)));
  }

  const resultsOf = how === 'regenerate' ? resultsFor(source, withEffects.includes(runId)) : undefined;
  const replacing = {
    runIds: hidden.filter(({ replacedBy }) => !replacedBy).map(({ id }) => id),
    replaces: { inputId: inputIdOf(source.run), turn, resultsOf },
    lineage: { rootSessionId: sessionId, agents: [], changes, pressed, replacing: how },
  };
  const run = (await session.accept({ ...message, replacing }))!;
  const title = how === 'edit' && message.text.trim() ? titleOf(message.text) : null;
  await transaction.query(HIDE, [sessionId, turn, run.id, ids, title]);
  return run;
}

/** What they were in the middle of is known only once they have ended. Returns the ids of those that go on. */
async function cancelFrom(session: LockedSession, source: Run, actor: Caller): Promise<string[]> {
  const spared: string[] = [];
  for (const id of session.row.queue) {
    const record = await session.load(id);
    if (record.run.turn < source.turn || hasEnded(record.run)) continue;
    if (id !== source.id && isWaitingNews(record.run)) spared.push(id);
    else await session.cancel(record, actor);
  }
  await session.write();
  return spared;
}

/** Those of a run's calls that were or may have been carried out, the client's too. */
function changesIn({ run, messages, approvals, todos, modelCalls }: RunState, calls: ToolCall[]): Change[] {
  const asWrites = calls.map((call): ToolCall => {
    if (call.effect !== 'client') return call;
    return { ...call, effect: 'external', status: mayHaveRunInApp(call) ? 'OUTCOME_UNKNOWN' : call.status };
  });
  return changesOf({ run, messages, calls: asWrites, approvals, todos, modelCalls }).filter(
    (change) => mayHaveHappened(change) || change.wasUnknown,
  );
}

/** The run from whose results the new answer is written. With none, nothing came of the message, and it is worked anew. */
function resultsFor({ run, calls }: RunState, hadEffect: boolean): string | undefined {
  const hasResults = hadEffect || run.trigger !== 'MESSAGE' || (run.status === 'COMPLETED' && calls.length > 0);
  return run.replaces?.resultsOf ?? (hasResults ? run.id : undefined);
}
