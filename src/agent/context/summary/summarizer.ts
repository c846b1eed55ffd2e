import { Injectable, Logger } from '@nestjs/common';
import { callerOf } from '../../../auth/index.js';
import { ModelError } from '../../../llm/index.js';
import { Database, messageOf } from '../../../platform/index.js';
import { loadTurns, type Run, type Turn } from '../../../sessions/index.js';
import { Agents } from '../../definitions/agents.js';
import { withHiddenTurns } from '../earlier-calls.js';
import { loadHistory, type Summary } from '../load-history.js';
import { SideModel, type Writer } from '../side-model.js';
import { withholdRefused, withholdSuspect } from '../withhold.js';
import { lastTurnToFold, type SummaryJob } from './summary-plan.js';
import { cutToSize, summaryRequest } from './summary-request.js';

const TURNS_AT_ONCE = 200;

const NEWEST = 'SELECT id, agent, caller FROM tercet.run WHERE "sessionId" = $1 AND turn = $2 AND "replacedBy" IS NULL';

// Writes nothing if the session is gone, if its turns were hidden, if another worker's summary got there first, or if a
// call was settled since it was read. It goes by a run's id, because a thread that was deleted and begun anew has the
// same session id.
const STORE = `
  INSERT INTO tercet.summary ("sessionId", through, text)
  SELECT session.id, $2, $3 FROM tercet.session JOIN tercet.run ON run."sessionId" = session.id
  WHERE run.id = $1 AND run."replacedBy" IS NULL AND NOT EXISTS (
    SELECT FROM tercet.tool_call WHERE "sessionId" = session.id AND turn > $4 AND turn <= $2 AND "finishedAt" > $5
  ) FOR SHARE OF session, run
  ON CONFLICT ("sessionId") DO UPDATE SET through = $2, text = $3 WHERE summary.through = $4
  RETURNING through`;

/** Folds a session's older turns into its summary. No run waits for it, and no message is changed. */
@Injectable()
export class Summarizer {
  private readonly logger = new Logger(Summarizer.name);

  constructor(
    private readonly database: Database,
    private readonly agents: Agents,
    private readonly model: SideModel,
  ) {}

  /** Never rejects: what is left undone is due again when the session's next run ends. */
  async work(job: SummaryJob): Promise<void> {
    try {
      await this.catchUp(job);
    } catch (error) {
      if (this.model.stopped) return;
      this.logger.warn(`Older turns could not be summarized: ${messageOf(error)}`, { sessionId: job.sessionId });
    }
  }

  stop(): void {
    this.model.stop();
  }

  private async catchUp(job: SummaryJob): Promise<void> {
    const { sessionId, room } = job;
    // First, so that all that is read after it is of this run's session for as long as the run exists.
    const [newest] = await this.database.query<Pick<Run, 'id' | 'agent' | 'caller'>>(NEWEST, [
      sessionId,
      job.newestTurn,
    ]);
    if (!newest) return;
    const history = await loadHistory(this.database, sessionId, job.newestTurn + 1, room);
    let summary: Summary = history.summary ?? { through: 0, text: '' };
    if (summary.through !== job.after) return;

    const caller = callerOf(newest.caller);
    const agent = { ...(await this.agents.get(newest.agent, caller)), caller, sessionId };

    const readAt = new Date();
    const last = lastTurnToFold(job, history.turns);
    let turns: Turn[] = [];
    for (let from = summary.through + 1; turns.length > 0 || from <= last;) {
      if (turns.length === 0) {
        const before = Math.min(last + 1, from + TURNS_AT_ONCE);
        turns = await withHiddenTurns(this.database, await loadTurns(this.database, sessionId, from, before));
        from = before;
        continue;
      }

      const next = await this.fold(agent, job, summary, turns.map(withholdRefused)).catch((error: unknown) => {
        if (!(error instanceof ModelError && (error.code === 'CONTEXT_TOO_LARGE' || error.reason === 'refused')))
          throw error;
        const withhold = error.reason === 'refused' ? withholdSuspect : withholdRefused;
        return this.fold(agent, { ...job, room: room / 2 }, summary, turns.map(withhold));
      });
      const stored = await this.database.query(STORE, [newest.id, next.through, next.text, summary.through, readAt]);
      if (stored.length === 0) return;
      turns = turns.filter(({ run }) => run.turn > next.through);
      summary = next;
    }
  }

  private async fold(
    agent: Writer,
    { sessionId, room }: SummaryJob,
    summary: Summary,
    turns: Turn[],
  ): Promise<Summary> {
    const { request, count } = summaryRequest(summary.text, turns, room);
    const { model, inputTokens, outputTokens, text } = await this.model.ask(agent, 'summary', request);
    if (!text.trim()) throw new Error(`the model "${model}" gave an empty summary`);

    const through = turns[count - 1]!.run.turn;
    this.logger.log('Older turns were summarized.', { sessionId, through, model, inputTokens, outputTokens });
    return { through, text: cutToSize(text.trim(), room) };
  }
}
