import { Injectable } from '@nestjs/common';
import { type Caller, type Owner, scopeOf } from '../auth/index.js';
import {
  Database,
  notFound,
  type Page,
  pageById,
  type Paging,
  parseId,
  type Schema,
  Settings,
} from '../platform/index.js';
import { NOTIFICATION_TYPES } from './notice.js';

const FAILED = `error IS NOT NULL AND type = ANY ($1) AND ($2::text IS NULL OR data ->> 'tenantId' = $2)`;
const COLUMNS = 'id, receiver, type, data, attempts, error, "createdAt", "dueAt" AS "nextAttemptAt"';

const LIST = `SELECT ${COLUMNS} FROM tercet.outbox WHERE ${FAILED} AND ($3::uuid IS NULL OR id < $3) ORDER BY id DESC LIMIT $4`;
const REDELIVER = `UPDATE tercet.outbox SET "dueAt" = now(), "triedSince" = now() WHERE ${FAILED} AND id = $3 RETURNING id`;

const MARK_UNCLAIMED = `
  UPDATE tercet.outbox SET error = 'It has been due for an hour. No worker has its receiver, or that is far behind.'
  WHERE "dueAt" < now() - interval '1 hour' AND error IS NULL`;
const REMOVE_OLD = `DELETE FROM tercet.outbox WHERE "dueAt" IS NULL AND "triedSince" < $1 OR "dueAt" < $1 AND type = ANY ($2)`;

const ERASE = `DELETE FROM tercet.outbox WHERE coalesce(data ->> 'tenantId', '') = $1 AND data ->> 'userId' = $2`;

/** The notifications that a team's receivers have not taken. */
@Injectable()
export class FailedDeliveries {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  list(admin: Caller, paging: Paging): Promise<Page<Schema.Delivery>> {
    return pageById(paging, this.settings.limits, (after, most) =>
      this.database.query<Schema.Delivery>(LIST, [...visibleTo(admin), after, most]),
    );
  }

  async redeliver(admin: Caller, id: string): Promise<void> {
    const rows = await this.database.query(REDELIVER, [...visibleTo(admin), parseId(id, 'id')]);
    if (rows.length === 0) throw notFound('failed delivery', id);
  }

  /** One whose receiver has left the config fails nowhere, so it is marked here. */
  async removeOld(): Promise<void> {
    const { deliveryRetryMs, failedDeliveryMs } = this.settings.limits;
    await this.database.query(MARK_UNCLAIMED, []);
    const cutoff = new Date(Math.max(0, Date.now() - deliveryRetryMs - failedDeliveryMs));
    await this.database.query(REMOVE_OLD, [cutoff, NOTIFICATION_TYPES]);
  }

  /** Also those that have yet to be tried. */
  async eraseAllOf({ tenantId, userId }: Owner): Promise<void> {
    await this.database.query(ERASE, [tenantId, userId]);
  }
}

function visibleTo(admin: Caller): unknown[] {
  return [NOTIFICATION_TYPES, scopeOf(admin, 'delivery.manage').tenantId];
}
