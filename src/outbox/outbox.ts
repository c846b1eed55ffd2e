import { Injectable, Logger } from '@nestjs/common';
import { Database, messageOf } from '../platform/index.js';

/** A row that is written in the same statement as the change that it announces. */
export interface Notice {
  id: string;
  type: 'children.changed';
  data: { runId: string };
}

type Receiver = (notice: Notice) => Promise<void>;

const BATCH = 100;
const LONGEST_BACKOFF_SECONDS = 60;

// The new due time keeps other workers off a notice while this one delivers it, and is the back-off if that fails.
const CLAIM = `
  UPDATE tercet.outbox SET attempts = attempts + 1,
    "dueAt" = now() + least(2 ^ least(attempts, 10), ${LONGEST_BACKOFF_SECONDS}) * interval '1 second'
  WHERE id IN (
    SELECT id FROM tercet.outbox WHERE "dueAt" <= now() AND type = ANY ($1)
    ORDER BY "dueAt" LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
  )
  RETURNING id, type, data`;

/** Delivers each notice at least once, so a receiver must not mind a repeat. */
@Injectable()
export class Outbox {
  private readonly logger = new Logger(Outbox.name);
  private readonly receivers = new Map<Notice['type'], Receiver>();

  constructor(private readonly database: Database) {}

  receive(type: Notice['type'], receiver: Receiver): void {
    this.receivers.set(type, receiver);
  }

  /** For one that was just committed. Never rejects: what is not delivered now falls due. */
  async deliver(notice: Notice): Promise<void> {
    const receiver = this.receivers.get(notice.type);
    if (!receiver) return;
    try {
      await receiver(notice);
      await this.database.query('DELETE FROM tercet.outbox WHERE id = $1', [notice.id]);
    } catch (error) {
      this.logger.warn(`A notice of the type ${notice.type} will be delivered again: ${messageOf(error)}`);
    }
  }

  /** Those that a crash or a failure left. */
  async deliverDue(): Promise<void> {
    for (const notice of await this.database.query<Notice>(CLAIM, [[...this.receivers.keys()]])) {
      await this.deliver(notice);
    }
  }
}
