import { Injectable } from '@nestjs/common';
import { type Caller, RateLimiter } from '../../auth/index.js';
import { currentTraceParent, notFound, Settings, TercetError } from '../../platform/index.js';
import { type NewRun, type Run, RunsService, type RunState, UNTYPED } from '../../sessions/index.js';
import { Budgets } from '../budgets/budgets.js';
import { Agents } from '../definitions/agents.js';
import { checkReplaceable, replaceTurn } from './replace-turn.js';
import { SessionLock } from './session-lock.js';

const COPY_DOCUMENTS = 'UPDATE tercet.message SET documents = $3 WHERE "sessionId" = $1 AND turn = $2 AND position = 0';

/** Has a turn answered anew. Asking twice for the same turn starts one run. */
@Injectable()
export class RegenerateCommand {
  constructor(
    private readonly runs: RunsService,
    private readonly lock: SessionLock,
    private readonly agents: Agents,
    private readonly budgets: Budgets,
    private readonly rateLimiter: RateLimiter,
    private readonly settings: Settings,
  ) {}

  async execute(caller: Caller, runId: string): Promise<Run> {
    const source = await this.runs.stateToContinue(caller, runId);
    const requestId = `regenerate:${source.run.id}`;
    try {
      return await this.accept(source, copyOf(source, caller, requestId));
    } catch (error) {
      const first = error instanceof TercetError && (await this.runs.findByRequest(caller, requestId));
      if (first) return first;
      throw error;
    }
  }

  private async accept({ run, messages }: RunState, message: NewRun): Promise<Run> {
    const { caller, agent, text } = message;
    const { documents } = messages[0]!;
    checkReplaceable(run);
    await this.rateLimiter.count(caller, 'runs');
    await this.agents.get(agent, caller);
    await this.budgets.admit(caller, agent);
    await this.agents.admit(caller, agent, text);

    const accepted = await this.lock.with(run.sessionId, async (session) => {
      const next = await replaceTurn(session, { runId: run.id, how: 'regenerate', message }, this.settings.limits);
      if (documents)
        await session.transaction.query(COPY_DOCUMENTS, [next.sessionId, next.turn, JSON.stringify(documents)]);
      return next;
    });
    if (!accepted) throw notFound('run', run.id);
    return accepted;
  }
}

/** It keeps the time at which the message was sent, so that "tomorrow" is the same day. */
function copyOf({ run, messages }: RunState, caller: Caller, requestId: string): NewRun {
  const { agent, sessionId, trigger, timeZone, locale, context, clientTools, outputSchema, sentAt } = run;
  const { role, text, attachmentIds } = messages[0]!;
  return {
    ...UNTYPED,
    caller,
    requestId,
    agent,
    sessionId,
    timeZone,
    locale,
    context,
    clientTools,
    outputSchema,
    sentAt,
    text,
    attachmentIds,
    traceParent: currentTraceParent(),
    ...(role === 'SYSTEM' && { role }),
    ...(trigger !== 'MESSAGE' && { origin: { trigger, untrusted: [] } }),
  };
}
