import { Injectable } from '@nestjs/common';
import { type Caller, RateLimiter } from '../../auth/index.js';
import { TercetError } from '../../platform/index.js';
import { type Run, RunsService } from '../../sessions/index.js';
import { Budgets } from '../budgets/budgets.js';
import { Agents } from '../definitions/agents.js';
import { reopenRun } from '../transitions/run-endings.js';
import { SessionLock } from './session-lock.js';

@Injectable()
export class RetryRunCommand {
  constructor(
    private readonly runs: RunsService,
    private readonly lock: SessionLock,
    private readonly agents: Agents,
    private readonly budgets: Budgets,
    private readonly rateLimiter: RateLimiter,
  ) {}

  async execute(caller: Caller, runId: string): Promise<Run> {
    const { run, messages } = await this.runs.stateToContinue(caller, runId);
    if (run.parentId) throw new TercetError('CONFLICT', 'A child run cannot be retried: its parent has gone on.');
    await this.rateLimiter.count(caller, 'runs');
    await this.agents.get(run.agent, caller);
    await this.budgets.admit(caller, run.agent);
    await this.agents.admit(caller, run.agent, messages[0]?.text ?? '');
    return this.lock.changeRun(run, async (record, session) => {
      const { status, turn } = record.run;
      if (status !== 'FAILED')
        throw new TercetError('CONFLICT', `Only a FAILED run can be retried, and this one is ${status}.`);
      if (turn !== session.row.turns) {
        throw new TercetError('CONFLICT', 'The session has had a newer message since. Send this one again instead.');
      }
      await session.cancelChildren(record);
      reopenRun(record, caller);
    });
  }
}
