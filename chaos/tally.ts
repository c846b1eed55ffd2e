import { type Fleet, use } from '../test/support/fleet/index.js';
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
}

const RUNS = `
  SELECT id, "requestId", status, epoch, "lastSeq", "finishedAt" IS NOT NULL AS ended, error ->> 'message' AS error,
    (SELECT text FROM tercet.message WHERE "sessionId" = run."sessionId" AND role = 'USER') AS text,
    ARRAY(SELECT status FROM tercet.tool_call WHERE "sessionId" = run."sessionId") AS calls
  FROM tercet.run`;

/** Taken, queued again by its approval, and taken once more. */
const UNDISTURBED_EPOCH = 3;

/** The one way in which these faults may fail a run. */
const STRUCK_OUT = 'workers in a row stopped at the same step';

/** Counts from the database and from the tools' own server. It takes Tercet's word for nothing that those can tell. */
export async function tally(fleet: Fleet, clients: Client[]) {
  const runs = await fleet.sql<RunRow>(RUNS);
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
      duplicatedMessages: runs.length - new Set(runs.map(({ text }) => text)).size,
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
      toolsRunAgainSafely: count(({ visits, effects }) => visits > 1 && effects === 1),
      outcomesUnknown: count(({ run }) => run?.calls.includes('OUTCOME_UNKNOWN')),
    },
  };
}
