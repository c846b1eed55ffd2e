import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { TercetError } from '../../platform/index.js';
import { type Run, RunsService } from '../../sessions/index.js';
import { reopenRun } from '../transitions/run-endings.js';
import { RateLimiter } from './rate-limiter.js';
import { SessionLock } from './session-lock.js';

@Injectable()
export class RetryRunCommand {
  constructor(
    private readonly runs: RunsService,
    private readonly lock: SessionLock,
    private readonly rateLimiter: RateLimiter,
  ) {}

  async execute(caller: Caller, runId: string): Promise<Run> {
    const { run } = await this.runs.stateToContinue(caller, runId);
    await this.rateLimiter.count(caller);
    return this.lock.changeRun(run, (record, session) => {
      const { status, turn } = record.run;
      if (status !== 'FAILED')
        throw new TercetError('CONFLICT', `Only a FAILED run can be retried, and this one is ${status}.`);
      if (turn !== session.row.turns) {
        throw new TercetError('CONFLICT', 'The session has had a newer message since. Send this one again instead.');
      }
      reopenRun(record);
    });
  }
}
