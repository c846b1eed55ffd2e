import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { hasEnded, type Run, RunsService } from '../../sessions/index.js';
import { SessionLock } from './session-lock.js';

/** Ends the run itself and does not wait for its worker, which may be slow, frozen or dead. */
@Injectable()
export class CancelRunCommand {
  constructor(
    private readonly runs: RunsService,
    private readonly lock: SessionLock,
  ) {}

  async execute(caller: Caller, runId: string): Promise<Run> {
    return this.lock.changeRun(await this.runs.get(caller, runId, 'run.cancel'), async (record, session) => {
      if (!hasEnded(record.run)) await session.cancel(record, caller);
    });
  }
}
