import { type Fleet, use } from '../test/support/fleet/index.js';
import type { WebhookReceiver } from '../test/support/webhook-receiver.js';
import type { Client } from './client.js';

interface RunRow {
  id: string;
  requestId: string;
  status: string;
  epoch: number;
  lastSeq: number;
  ended: boolean;
  error: string | null;
  text: string | null;
  calls: string[];
  trigger: string;
  followUps: number;
}

const RUNS = `
  SELECT id, "requestId", status, epoch, "lastSeq", "finishedAt" IS NOT NULL AS ended, error ->> 'message' AS error,
    (SELECT text FROM tercet.message WHERE "sessionId" = run."sessionId" AND role = 'USER') AS text,
    ARRAY(SELECT status FROM tercet.tool_call WHERE "sessionId" = run."sessionId") AS calls,
    trigger, (SELECT turns - 1 FROM tercet.session WHERE id = run."sessionId") AS "followUps"
  FROM tercet.run`;

/** Taken, queued again by its approval, and taken once more. */
const UNDISTURBED_EPOCH = 3;

/** The one way in which these faults may fail a run. */
const STRUCK_OUT = 'workers in a row stopped at the same step';

/** Counts from the database and from the tools' own server. It takes Tercet's word for nothing that those can tell. */
export async function tally(fleet: Fleet, clients: Client[]) {
  const runs = await fleet.sql<RunRow>(RUNS);
  const typed = runs.filter(({ trigger }) => trigger === 'MESSAGE');
  const cases = await Promise.all(
    clients.map(async (client) => {
      const { key, errand } = client;
      const visits = fleet.outside.visitsFor(key);
      // The server of an idempotent tool acts once for each key.
      const keys = new Set(visits.map(({ idempotencyKey }) => idempotencyKey));
      const effects = errand.tool === 'charge' ? keys.size : await fleet.effects(errand.tool, key);
      return { client, effects, visits: visits.length, run: runs.find(({ id }) => id === client.runId) };
    }),
  );
  const count = (test: (each: (typeof cases)[number]) => unknown) => cases.filter(test).length;

  return {
    errors: [...new Set(runs.flatMap(({ error }) => error ?? []))],
    broken: {
      duplicatedEffects: count(({ effects }) => effects > 1),
      misreportedEffects: count(({ run, effects }) => {
        return run?.ended && !run.calls.includes('OUTCOME_UNKNOWN') && run.calls.includes('SUCCEEDED') !== effects > 0;
      }),
      lostMessages: count(({ client, run }) => client.runId && run?.text !== use(client.errand.tool, client.key)),
      duplicatedMessages: typed.length - new Set(typed.map(({ text }) => text)).size,
      wrongFollowUps: count(
        ({ client, run }) => run?.status === 'COMPLETED' && run.followUps !== Number(client.errand.by === 'manager'),
      ),
      stuckRuns: runs.filter(({ ended }) => !ended).length,
      subscribersWithGaps: count(({ client: { events }, run }) => {
        return events.some(({ seq }, index) => seq !== index + 1) || (run?.ended && events.length !== run.lastSeq);
      }),
      otherFailedRuns: runs.filter(({ error }) => error && !error.includes(STRUCK_OUT)).length,
      clientsThatGaveUp: count(({ client }) => client.failure),
    },
    seen: {
      completedRuns: count(({ run }) => run?.status === 'COMPLETED'),
      runsStruckFiveTimes: count(({ run }) => run?.error?.includes(STRUCK_OUT)),
      runsTakenOver: count(({ run }) => run && run.epoch > UNDISTURBED_EPOCH),
      approvedByManagers: count(({ run }) => run?.followUps),
      toolsRunAgainSafely: count(({ visits, effects }) => visits > 1 && effects === 1),
      outcomesUnknown: count(({ run }) => run?.calls.includes('OUTCOME_UNKNOWN')),
    },
  };
}

const DUE = `
  SELECT 'approval.requested ' || id AS what FROM tercet.approval
  UNION ALL SELECT 'approval.closed ' || id FROM tercet.approval WHERE status <> 'PENDING'
  UNION ALL SELECT 'run.' || lower(status) || ' ' || id FROM tercet.run WHERE "parentId" IS NULL AND status IN ('COMPLETED', 'FAILED')
  UNION ALL SELECT 'call.outcome_unknown ' || id FROM tercet.tool_call WHERE status = 'OUTCOME_UNKNOWN' AND "taskId" IS NULL`;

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
