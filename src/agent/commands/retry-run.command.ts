import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { Database, TercetError } from '../../platform/index.js';
import type { Run } from '../../sessions/index.js';
import { reopenRun } from '../transitions/endings.js';
import { ownRun } from './own-run.js';
import { RateLimiter } from './rate-limiter.js';
import { SessionLock } from './session-lock.js';

@Injectable()
export class RetryRunCommand {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly rateLimiter: RateLimiter,
  ) {}

  async execute(caller: Caller, runId: string): Promise<Run> {
    const { run } = await ownRun(this.database, caller, runId);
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
