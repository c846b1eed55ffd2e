import type { Fleet } from '../test/support/fleet/index.js';
import type { WebhookReceiver } from '../test/support/webhook-receiver.js';
import { ALLOWED_CALLS, type ErrandRunner, type Sent } from './errands.js';

interface SessionRow {
  id: string;
  turns: number;
  text: string | null;
  /** Of its newest run. */
  lastSeq: number;
  prunedSeq: number;
  packed: number;
  hasFailure: boolean;
}

const SESSIONS = `
  SELECT id, turns, (SELECT text FROM tercet.message WHERE "sessionId" = session.id AND turn = 1 AND position = 0),
    (SELECT max("lastSeq") FROM tercet.run WHERE "sessionId" = session.id) AS "lastSeq", "prunedSeq",
    (SELECT coalesce(sum("lastSeq" - "firstSeq" + 1), 0)::integer FROM tercet.event_pack WHERE "sessionId" = session.id) AS packed,
    "userId" IN (SELECT "userId" FROM tercet.run WHERE status = 'FAILED') AS "hasFailure"
  FROM tercet.session WHERE "parentId" IS NULL`;
const RUNS = `SELECT status, trigger, "parentId" IS NOT NULL AS "isChild", error ->> 'message' AS error FROM tercet.run`;
const CALLS = `SELECT args ->> 'key' AS key, array_agg(status) AS value FROM tercet.tool_call GROUP BY 1`;
const ROWS = 'SELECT key, count(*)::integer AS value FROM effect GROUP BY key';
const DEBITS = 'SELECT "userId" AS key, "callsUsed" AS value FROM tercet.standing_approval';

const IN_DATABASE = ['write_row', 'export_rows', 'start_job'];

/** The one way in which these faults may fail a run. */
const STRUCK_OUT = 'workers in a row stopped at the same step';

/** Counts from the database and from the tools' own server. It takes Tercet's word for nothing that those can tell. */
export async function tally({ sql, outside }: Fleet, runners: ErrandRunner[]) {
  const byKey = async <Value>(query: string) =>
    new Map((await sql<{ key: string; value: Value }>(query)).map(({ key, value }) => [key, value]));
  const [calls, rows, debits] = [await byKey<string[]>(CALLS), await byKey<number>(ROWS), await byKey<number>(DEBITS)];
  const sessions = new Map((await sql<SessionRow>(SESSIONS)).map((session) => [session.id, session]));
  const runs = await sql<{ status: string; trigger: string; isChild: boolean; error: string | null }>(RUNS);

  const effectsOf = ({ key, tool }: Sent) => {
    if (tool && IN_DATABASE.includes(tool)) return rows.get(key) ?? 0;
    const keys = outside.visitsFor(key).map(({ idempotencyKey }, index) => idempotencyKey ?? index);
    // The server of an idempotent tool acts once for each key.
    return tool === 'charge' ? new Set(keys).size : keys.length;
  };
  const cases = runners
    .flatMap(({ sent }) => sent)
    .map((sent) => ({
      ...sent,
      effects: effectsOf(sent),
      statuses: calls.get(sent.key) ?? [],
      row: sessions.get(sent.sessionId),
    }));
  const count = (test: (each: (typeof cases)[number]) => unknown) => cases.filter(test).length;
  const countRuns = (test: (run: (typeof runs)[number]) => unknown) => runs.filter(test).length;

  const paid = new Map<string, number>();
  for (const { againstAllowanceOf: user, effects } of cases) if (user) paid.set(user, (paid.get(user) ?? 0) + effects);

  return {
    errors: [...new Set(runs.flatMap(({ error }) => error ?? []))],
    broken: {
      duplicatedEffects: count(({ effects }) => effects > 1),
      misreportedEffects: count(
        ({ statuses, effects }) =>
          !statuses.includes('OUTCOME_UNKNOWN') && statuses.includes('SUCCEEDED') !== effects > 0,
      ),
      lostMessages: count(({ row, text }) => row?.text !== text),
      duplicatedMessages: sessions.size - new Set([...sessions.values()].map(({ text }) => text)).size,
      wrongFollowUps: count(({ row, turns }) => row?.turns !== turns),
      allowancesOverdrawn: [...paid].filter(([user, made]) => made > Math.min(ALLOWED_CALLS, debits.get(user) ?? 0))
        .length,
      callbacksTakenTwice: count(({ callbacksTaken = 0 }) => callbacksTaken > 1),
      stuckRuns: countRuns(({ status }) => !['COMPLETED', 'FAILED'].includes(status)),
      subscribersWithGaps: count(
        ({ events, row }) => events.length !== row?.lastSeq || events.some(({ seq }, index) => seq !== index + 1),
      ),
      // Nothing is old enough to have been removed.
      logsWithLostEvents: count(({ row }) => row?.packed !== row?.prunedSeq),
      callsLeftUndone: count(
        ({ tool, againstAllowanceOf, effects, statuses, row }) =>
          tool && !againstAllowanceOf && !effects && !statuses.includes('OUTCOME_UNKNOWN') && !row?.hasFailure,
      ),
      otherFailedRuns: countRuns(({ error }) => error && !error.includes(STRUCK_OUT)),
      clientsThatGaveUp: runners.filter(({ failure }) => failure).length,
    },
    seen: {
      messages: cases.length,
      effects: count(({ effects }) => effects),
      runs: runs.length,
      completedRuns: countRuns(({ status }) => status === 'COMPLETED'),
      runsStruckOut: countRuns(({ error }) => error?.includes(STRUCK_OUT)),
      packedLogs: count(({ row }) => row?.packed),
      scheduledRuns: countRuns(({ trigger }) => trigger === 'SCHEDULE'),
      delegatedRuns: countRuns(({ trigger, isChild }) => isChild && trigger !== 'TASK'),
      tasks: countRuns(({ trigger, isChild }) => isChild && trigger === 'TASK'),
      callsPaidByAllowance: count(({ againstAllowanceOf, effects }) => againstAllowanceOf && effects),
      toolsRunAgainSafely: count(({ key, effects }) => outside.visitsFor(key).length > 1 && effects === 1),
      outcomesUnknown: count(({ statuses }) => statuses.includes('OUTCOME_UNKNOWN')),
    },
  };
}

// A delegated run's approval is announced by its parent's copy. A task's call goes by the id of the call that it holds.
const DUE = `
  WITH approval AS (
    SELECT approval.* FROM tercet.approval JOIN tercet.run ON run.id = "runId" WHERE "parentId" IS NULL OR trigger = 'TASK'
  )
  SELECT 'approval.requested ' || id AS what FROM approval
  UNION ALL SELECT 'approval.closed ' || id FROM approval WHERE status <> 'PENDING'
  UNION ALL SELECT 'run.' || lower(status) || ' ' || id FROM tercet.run WHERE "parentId" IS NULL AND status IN ('COMPLETED', 'FAILED')
  UNION ALL SELECT 'call.outcome_unknown ' || CASE trigger WHEN 'TASK' THEN "parentCallId" ELSE call.id END
  FROM tercet.tool_call call JOIN tercet.run ON run.id = "runId" WHERE call.status = 'OUTCOME_UNKNOWN' AND "taskId" IS NULL`;

/** Sets what the rows say has happened against what the receiver took, under the ids in `taken`. */
export async function tallyWebhooks(fleet: Fleet, { tries, unverified }: WebhookReceiver, taken: Set<string>) {
  const due = new Set((await fleet.sql<{ what: string }>(DUE)).map(({ what }) => what));
  const byId = new Map(
    tries.map(({ id, type, data }) => [id, `${type} ${data.approvalId ?? data.toolCallId ?? data.runId}`]),
  );
  const told = new Set([...taken].map((id) => byId.get(id)));
  return {
    broken: {
      missingWebhooks: [...due].filter((what) => !told.has(what)).length,
      untrueWebhooks: [...byId.values()].filter((what) => !due.has(what)).length,
      webhooksUnderTwoIds: byId.size - new Set(byId.values()).size,
      unverifiedWebhooks: unverified.length,
    },
    seen: { webhooks: byId.size, webhookTries: tries.length },
  };
}
