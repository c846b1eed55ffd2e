import { type Caller, owns } from '../../auth/index.js';
import { notFound, parseId, type Sql } from '../../platform/index.js';
import { loadRun, type RunState } from '../../sessions/index.js';

/** For what only a run's owner may do. To an admin too, anyone else's run does not exist here. */
export async function ownRun(sql: Sql, caller: Caller, runId: string): Promise<RunState> {
  const state = await loadRun(sql, parseId(runId, 'runId'));
  if (!state || !owns(caller, state.run)) throw notFound('run', runId);
  return state;
}
