import { type Caller, ownerOf } from '../../auth/index.js';
import { columnsOf, newId, type Sql, withNamedValues } from '../../platform/index.js';
import { Message } from '../entities/message.entity.js';
import { type ClientTool, Run, unionOf } from '../entities/run.entity.js';
import { type EventBody, numbered } from '../events/event.js';
import type { Committed } from './commit-run.js';
import { toRecord } from './load-run.js';
import type { RunRecord } from './run-record.js';

export interface NewRun {
  caller: Caller;
  agent: string;
  /** The message named no agent, so `agent` stands only if it is the session's last. */
  agentIsAssumed: boolean;
  /** Set for a run that nobody typed. */
  origin?: Pick<Run, 'trigger' | 'untrusted'> & Partial<Pick<Run, 'parentId' | 'parentCallId' | 'lineage'>>;
  /** Set for an edit, and for a regenerated answer. `runIds` are the visible turns that it hides. */
  replacing?: { runIds: string[]; replaces: Run['replaces']; lineage: Run['lineage'] };
  sessionId: string;
  /** Set if the session is to be made where it does not exist. */
  newSession: { title: string; threadId: string | null; parentId?: string } | undefined;
  /** `SYSTEM` where the text is Tercet's own. */
  role?: 'SYSTEM';
  text: string;
  attachmentIds: string[] | null;
  timeZone: string | undefined;
  locale: string | undefined;
  context: unknown;
  clientTools: ClientTool[] | null;
  outputSchema: Run['outputSchema'];
  requestId: string | null;
  traceParent: string | null;
  sentAt: Date | undefined;
}

/** What a run that nobody typed lacks. */
export const UNTYPED = {
  agentIsAssumed: false,
  newSession: undefined,
  attachmentIds: null,
  timeZone: undefined,
  locale: undefined,
  context: null,
  clientTools: null,
  outputSchema: null,
  requestId: null,
  traceParent: null,
  sentAt: undefined,
} satisfies Partial<NewRun>;

// A run that nobody typed leaves the session's zone and agent as its user last had them.
const TAKE_TURN = `
  SET turns = session.turns + 1, "lastSeq" = session."lastSeq" + 1, queue = session.queue || $runId::uuid,
    "timeZone" = CASE $trigger WHEN 'MESSAGE' THEN coalesce($timeZone, session."timeZone") ELSE session."timeZone" END,
    locale = coalesce($locale, session.locale),
    agent = CASE $trigger WHEN 'MESSAGE' THEN $agent ELSE session.agent END,
    "hasNews" = $trigger <> 'MESSAGE' AND $replaces::json IS NULL,
    "updatedAt" = $now, "oldestEventAt" = coalesce(session."oldestEventAt", $now)
  WHERE session.id = $sessionId AND session."tenantId" = $tenantId AND session."userId" = $userId
    AND session."parentId" IS NULL
    AND ($underLock OR session.queue = '{}' AND (NOT $agentIsAssumed OR session.agent = $agent))`;

const statement = (session: string) =>
  withNamedValues(`
  WITH session AS (${session} RETURNING id, turns, "timeZone", locale, "lastSeq", queue, untrusted
  ), run AS (
    INSERT INTO tercet.run (id, "sessionId", turn, "tenantId", "userId", "timeZone", locale, "firstSeq", "lastSeq",
      "createdAt", "queuedAt", "sentAt", caller, "requestId", context, "clientTools", "traceParent",
      agent, trigger, "parentId", "parentCallId", lineage, "outputSchema", replaces, untrusted, epoch, "leaseUntil")
    SELECT $runId, id, turns, $tenantId, $userId, coalesce($timeZone, "timeZone"), locale, "lastSeq", "lastSeq",
      $now, $now, $sentAt, $caller, $requestId, $context, $clientTools, $traceParent,
      $agent, $trigger, $parentId, $parentCallId, $lineage, $outputSchema, $replaces,
      CASE WHEN $leaseMs::integer IS NULL THEN $untrusted::text[] ELSE ${unionOf('$untrusted', 'untrusted')} END,
      ($leaseMs IS NOT NULL)::integer, now() + $leaseMs * interval '1 millisecond'
    FROM session
    RETURNING ${columnsOf(Run)}
  ), message AS (
    INSERT INTO tercet.message (id, "sessionId", "runId", turn, position, role, shown, "createdAt", text, "attachmentIds")
    SELECT $messageId, "sessionId", id, turn, 0, $role, true, $now, $text, $attachmentIds
    FROM run
    RETURNING ${columnsOf(Message)}
  ), event AS (
    INSERT INTO tercet.event ("sessionId", seq, "runId", at, body)
    SELECT "sessionId", "firstSeq", id, $now, $queued FROM run
  )
  SELECT to_json(run) AS run, to_json(message) AS message, session.queue[1] = run.id AS "isDue" FROM run, message, session`);

const INTO_EXISTING = statement(`UPDATE tercet.session ${TAKE_TURN}`);
const INTO_NEW_OR_EXISTING = statement(`
  INSERT INTO tercet.session AS session (id, "tenantId", "userId", queue, "createdAt", "updatedAt", "oldestEventAt",
    "timeZone", locale, turns, "lastSeq", agent, title, "threadId", "parentId")
  VALUES ($sessionId, $tenantId, $userId, ARRAY[$runId::uuid], $now, $now, $now,
    coalesce($timeZone, 'UTC'), coalesce($locale, 'en'), 1, 1, $agent, $title, $threadId, $parentSessionId)
  ON CONFLICT (id) DO UPDATE ${TAKE_TURN}`);

const asJson = (value: unknown) => (value == null ? null : JSON.stringify(value));

export interface Accepted extends Committed {
  /** Set if it was stored with a lease, which the caller now holds. */
  taken?: RunRecord;
}

interface InsertOptions {
  underLock?: boolean;
  /** Stores the run as taken. Not with `underLock`, where another run may be before it. */
  leaseMs?: number | undefined;
}

/**
 * Accepts a message: its run, its row and its event in one statement. Undefined if the caller has no such session or,
 * unless `underLock`, the session has an unfinished run or another agent than was assumed.
 * A `requestId` that was used before is a unique violation.
 */
export async function insertRun(
  sql: Sql,
  input: NewRun,
  { underLock = false, leaseMs }: InsertOptions = {},
): Promise<Accepted | undefined> {
  const { caller, newSession, requestId, origin, replacing } = input;
  const { trigger = 'MESSAGE', parentId, parentCallId, lineage = replacing?.lineage, untrusted = [] } = origin ?? {};
  const { tenantId, userId } = ownerOf(caller);
  const [now, messageId] = [new Date(), newId()];
  const queued: EventBody = {
    type: 'CUSTOM',
    name: 'RunQueued',
    value: {
      messageId,
      ...(requestId && { requestId }),
      ...(origin && { trigger }),
      ...(replacing && { replacedRunIds: replacing.runIds }),
    },
  };

  const { text, valuesFrom } = newSession ? INTO_NEW_OR_EXISTING : INTO_EXISTING;
  const values = valuesFrom({
    sessionId: input.sessionId,
    title: newSession?.title,
    threadId: newSession?.threadId,
    parentSessionId: newSession?.parentId,
    tenantId,
    userId,
    caller: asJson(caller),
    runId: newId(),
    requestId,
    now,
    sentAt: input.sentAt ?? now,
    timeZone: input.timeZone,
    locale: input.locale,
    context: asJson(input.context),
    clientTools: asJson(input.clientTools),
    outputSchema: asJson(input.outputSchema),
    traceParent: input.traceParent,
    agent: input.agent,
    agentIsAssumed: input.agentIsAssumed,
    trigger,
    parentId,
    parentCallId,
    lineage: asJson(lineage),
    untrusted,
    replaces: asJson(replacing?.replaces),
    messageId,
    role: input.role ?? 'USER',
    text: input.text,
    attachmentIds: input.attachmentIds,
    queued: asJson(queued),
    underLock,
    leaseMs,
  });

  const [row] = await sql.query<{ run: Run; message: Message; isDue: boolean }>(text, values);
  if (!row) return undefined;
  const lists = { messages: [row.message], calls: [], approvals: [], todos: [], modelCalls: [] };
  const record = toRecord({ run: row.run, ...lists });
  const { run } = record;
  const events = numbered([queued], run.id, now, run.firstSeq);
  return leaseMs ? { run, events, due: undefined, taken: record } : { run, events, due: row.isDue ? run : undefined };
}
