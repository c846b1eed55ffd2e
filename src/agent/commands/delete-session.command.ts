import { Injectable } from '@nestjs/common';
import { type Caller, can } from '../../auth/index.js';
import { auditEntry, writeAudit } from '../../ledger/index.js';
import { parseId } from '../../platform/index.js';
import { EventHub } from '../../sessions/index.js';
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
  async execute(caller: Caller, id: string, actor = caller): Promise<boolean> {
    const deleted = await this.lock.with(parseId(id, 'The session id'), async (session) => {
      const { row, transaction } = session;
      if (row.parentId || !can(caller, 'session.use', row)) return undefined;
      // Cancelling first stops its children's workers at once, and leaves a call that was under way in the audit log.
      if (row.queue[0]) await session.cancel(await session.load(row.queue[0]), actor);
      await session.cancelTasks(actor);
      await writeAudit(transaction, auditEntry('session.deleted', actor, row));
      await session.delete();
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
