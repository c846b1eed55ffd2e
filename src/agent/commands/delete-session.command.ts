import { Injectable } from '@nestjs/common';
import { type Caller, can } from '../../auth/index.js';
import { parseId } from '../../platform/index.js';
import { EventHub, Session } from '../../sessions/index.js';
import { BlobSweeper } from '../../storage/index.js';
import { AfterCommit } from '../worker/after-commit.js';
import { SessionLock } from './session-lock.js';

@Injectable()
export class DeleteSessionCommand {
  constructor(
    private readonly lock: SessionLock,
    private readonly hub: EventHub,
    private readonly afterCommit: AfterCommit,
    private readonly blobs: BlobSweeper,
  ) {}

  /** False if the caller has no such session. With its rows gone, a worker can commit nothing more of its runs. */
  async execute(caller: Caller, id: string): Promise<boolean> {
    const deleted = await this.lock.with(parseId(id, 'The session id'), async (session) => {
      const { row, transaction } = session;
      if (row.parentId || !can(caller, 'session.use', row)) return undefined;
      // The sessions of its children go with it. Cancelling them first stops their workers at once.
      if (row.queue[0]) await session.cancelChildren(await session.load(row.queue[0]));
      await session.write();
      await transaction.manager.delete(Session, row.id);
      return row;
    });
    if (!deleted) return false;
    for (const runId of deleted.queue) this.afterCommit.stopWorkOn(runId);
    this.hub.wakeReaders(deleted.id);
    // The commit has released its files, so a sweep erases them even if this does not.
    await this.blobs.eraseNow();
    return true;
  }
}
