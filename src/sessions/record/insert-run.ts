import { type Caller, ownerOf } from '../../auth/index.js';
import { columnsOf, newId, type Sql } from '../../platform/index.js';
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
  SET turns = session.turns + 1, "lastSeq" = session."lastSeq" + 1, queue = session.queue || $4::uuid,
    "timeZone" = CASE $21 WHEN 'MESSAGE' THEN coalesce($6, session."timeZone") ELSE session."timeZone" END,
    locale = coalesce($7, session.locale),
    agent = CASE $21 WHEN 'MESSAGE' THEN $19 ELSE session.agent END, "hasNews" = $21 <> 'MESSAGE' AND $28::json IS NULL,
    "updatedAt" = $5, "oldestEventAt" = coalesce(session."oldestEventAt", $5)
  WHERE session.id = $1 AND session."tenantId" = $2 AND session."userId" = $3 AND session."parentId" IS NULL
    AND ($8 OR session.queue = '{}' AND (NOT $20 OR session.agent = $19))`;

const statement = (session: string) => `
  WITH session AS (${session} RETURNING id, turns, "timeZone", locale, "lastSeq", queue, untrusted
  ), run AS (
    INSERT INTO tercet.run (id, "sessionId", turn, "tenantId", "userId", "timeZone", locale, "firstSeq", "lastSeq",
      "createdAt", "queuedAt", "sentAt", caller, "requestId", context, "clientTools", "traceParent",
      agent, trigger, "parentId", "parentCallId", lineage, untrusted, "outputSchema", replaces, epoch, "leaseUntil")
    SELECT $4, id, turns, $2, $3, coalesce($6, "timeZone"), locale, "lastSeq", "lastSeq", $5, $5, $9, $10, $11, $12, $13, $18,
      $19, $21, $22, $23, $24, CASE WHEN $29::integer IS NULL THEN $25::text[] ELSE ${unionOf('$25', 'untrusted')} END, $26, $28,
      ($29 IS NOT NULL)::integer, now() + $29 * interval '1 millisecond'
    FROM session
    RETURNING ${columnsOf(Run)}
  ), message AS (
    INSERT INTO tercet.message (id, "sessionId", "runId", turn, position, role, shown, "createdAt", text, "attachmentIds")
    SELECT $14, "sessionId", id, turn, 0, $27, true, $5, $15, $16
    FROM run
    RETURNING ${columnsOf(Message)}
  ), event AS (
    INSERT INTO tercet.event ("sessionId", seq, "runId", at, body) SELECT "sessionId", "firstSeq", id, $5, $17 FROM run
  )
  SELECT to_json(run) AS run, to_json(message) AS message, session.queue[1] = run.id AS "isDue" FROM run, message, session`;

const INTO_EXISTING = statement(`UPDATE tercet.session ${TAKE_TURN}`);
const INTO_NEW_OR_EXISTING = statement(`
  INSERT INTO tercet.session AS session (id, "tenantId", "userId", queue, "createdAt", "updatedAt", "oldestEventAt",
    "timeZone", locale, turns, "lastSeq", agent, title, "threadId", "parentId")
  VALUES ($1, $2, $3, ARRAY[$4::uuid], $5, $5, $5, coalesce($6, 'UTC'), coalesce($7, 'en'), 1, 1, $19, $30, $31, $32)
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

  const turn = [input.sessionId, tenantId, userId, newId(), now, input.timeZone, input.locale, underLock];
  const forRun = [input.sentAt ?? now, asJson(caller), requestId, asJson(input.context), asJson(input.clientTools)];
  const forMessage = [messageId, input.text, input.attachmentIds, asJson(queued)];
  const forSession = newSession ? [newSession.title, newSession.threadId, newSession.parentId] : [];
  const forOrigin = [trigger, parentId, parentCallId, asJson(lineage), untrusted];
  const rest = [asJson(input.outputSchema), input.role ?? 'USER', asJson(replacing?.replaces), leaseMs];
  const forAgent = [input.agent, input.agentIsAssumed, ...forOrigin];
  const values = [...turn, ...forRun, ...forMessage, input.traceParent, ...forAgent, ...rest, ...forSession];

  const [row] = await sql.query<{ run: Run; message: Message; isDue: boolean }>(
    newSession ? INTO_NEW_OR_EXISTING : INTO_EXISTING,
    values,
  );
  if (!row) return undefined;
  const lists = { messages: [row.message], calls: [], approvals: [], todos: [], modelCalls: [] };
  const record = toRecord({ run: row.run, ...lists });
  const { run } = record;
  const events = numbered([queued], run.id, now, run.firstSeq);
  return leaseMs ? { run, events, due: undefined, taken: record } : { run, events, due: row.isDue ? run : undefined };
}
