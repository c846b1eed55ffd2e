import { Injectable, Logger } from '@nestjs/common';
import { type Caller, callerOf, can, type Owner, RateLimiter } from '../../auth/index.js';
import { DocumentStore, Memories } from '../../knowledge/index.js';
import { SpendTotals } from '../../ledger/index.js';
import { FailedDeliveries } from '../../outbox/index.js';
import { Database, type Schema, storableText, TercetError } from '../../platform/index.js';
import { ApprovalsService, Session, StandingApprovals } from '../../sessions/index.js';
import { AttachmentsService, BlobSweeper } from '../../storage/index.js';
import { CalendarService, ConnectionsService } from '../../tools/index.js';
import { DeleteSessionCommand } from './delete-session.command.js';

@Injectable()
export class EraseUserCommand {
  private readonly logger = new Logger('EraseUser');

  constructor(
    private readonly database: Database,
    private readonly deleteSession: DeleteSessionCommand,
    private readonly attachments: AttachmentsService,
    private readonly blobs: BlobSweeper,
    private readonly calendar: CalendarService,
    private readonly connections: ConnectionsService,
    private readonly totals: SpendTotals,
    private readonly rate: RateLimiter,
    private readonly approvals: ApprovalsService,
    private readonly standing: StandingApprovals,
    private readonly deliveries: FailedDeliveries,
    private readonly documents: DocumentStore,
    private readonly memories: Memories,
  ) {}

  /** Many small transactions, so one that is interrupted is finished by asking again. */
  async execute(admin: Caller, { userId, tenantId }: Schema.MutationEraseUserArgs): Promise<Schema.Erasure> {
    const owner = { userId: storableText(userId), tenantId: storableText(tenantId ?? admin.tenantId ?? '') };
    if (!can(admin, 'user.erase', owner))
      throw new TercetError('FORBIDDEN', 'An admin may erase only users of their own tenant.');

    // Sessions go first: from then on no tool of theirs can commit another calendar event.
    const sessions = await this.deleteSessions(owner, admin);
    const calendarEvents = await this.calendar.eraseAllOf(owner);
    await this.connections.eraseAllOf(owner);
    await this.attachments.eraseAllOf(owner);
    await this.documents.eraseAllOf(owner);
    await this.memories.eraseAllOf(owner);
    await this.standing.eraseAllOf(owner);
    await this.approvals.forgetDecider(owner);
    await this.deliveries.eraseAllOf(owner);
    await this.rate.forget(owner);
    await this.totals.erase(owner, admin);
    await this.blobs.eraseNow();
    this.logger.log(`The admin ${JSON.stringify(admin.userId)} erased the user ${JSON.stringify(owner)}.`);
    return { sessions, calendarEvents };
  }

  private async deleteSessions(owner: Owner, admin: Caller): Promise<number> {
    const user = callerOf(owner);
    let deleted = 0;
    for (const { id } of await this.database.manager.find(Session, { where: owner, select: { id: true } })) {
      if (await this.deleteSession.execute(user, id, admin)) deleted++;
    }
    return deleted;
  }
}
