import { columnsOf, type Sql } from '../../platform/index.js';
import type { Run } from '../entities/run.entity.js';
import { ToolCall } from '../entities/tool-call.entity.js';

// An edit, or a regenerated answer, hides turns. Their rows stay, and what they did is shown with the run that hid them.

/** For a row with a `turn`, in the session that this expression names. Most sessions have no entry in the index. */
export const isVisibleIn = (sessionId: string): string => `
  turn <> ALL (ARRAY(SELECT turn FROM tercet.run hidden WHERE hidden."sessionId" = ${sessionId} AND "replacedBy" IS NOT NULL))`;

const MAY_HAVE_HAPPENED = `IN ('SUCCEEDED', 'OUTCOME_UNKNOWN', 'DEFERRED')`;

/** For a relation named `call`. Nobody knows what a client's tool does, so it counts. So does a task, whose end is yet to be told. */
export const HAD_EFFECT = `(call."taskId" IS NOT NULL OR call.pressed <> '{}' OR CASE call.effect
  WHEN 'read' THEN false
  WHEN 'client' THEN call.status = 'SUCCEEDED' OR call.card #>> '{data,appMayHaveRunIt}' IS NOT NULL
  WHEN 'agent' THEN call.status = 'OUTCOME_UNKNOWN' OR EXISTS (
    SELECT FROM json_array_elements(call."clientAnswer" #> '{card,data,changes}') change
    WHERE change ->> 'status' ${MAY_HAVE_HAPPENED})
  ELSE call.status ${MAY_HAVE_HAPPENED} END)`;

const EARLIER_CALLS = `
  SELECT replacer.id AS "shownWith", ${columnsOf(ToolCall, 'call')}
  FROM tercet.run replacer
    JOIN tercet.run hidden ON hidden."sessionId" = replacer."sessionId" AND hidden."replacedBy" = replacer.id
    JOIN tercet.tool_call call ON call."sessionId" = hidden."sessionId" AND call.turn = hidden.turn
  WHERE replacer.id = ANY ($1::uuid[]) AND (hidden.id::text = replacer.replaces ->> 'resultsOf' OR ${HAD_EFFECT})
  ORDER BY call.turn, call.position`;

/** By run id: the calls of the turns that it hid which had an effect, and those from which it wrote its answer. */
export async function loadEarlierCalls(
  sql: Sql,
  runs: readonly Pick<Run, 'id' | 'replaces'>[],
): Promise<Map<string, ToolCall[]>> {
  const lists = new Map(runs.filter(({ replaces }) => replaces).map(({ id }) => [id, [] as ToolCall[]]));
  const rows =
    lists.size > 0 ? await sql.query<ToolCall & { shownWith: string }>(EARLIER_CALLS, [[...lists.keys()]]) : [];
  for (const { shownWith, ...call } of rows) lists.get(shownWith)!.push(call);
  return lists;
}
