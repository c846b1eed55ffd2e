import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { type Caller, can, type Owner, ownerOf, scopeOf, whyMayNotDecide } from '../auth/index.js';
import {
  columnsOf,
  Database,
  notFound,
  type Page,
  pageById,
  type Paging,
  parseId,
  Settings,
} from '../platform/index.js';
import { Approval, ASKS_OTHERS, OF_A_ROOT_RUN } from './entities/approval.entity.js';

const TO_DECIDE = `
  SELECT ${columnsOf(Approval)} FROM tercet.approval
  WHERE "tenantId" = $1 AND status = 'PENDING' AND ${ASKS_OTHERS} AND "userId" <> $2 AND ($4::uuid IS NULL OR id > $4)
    AND ((rule -> 'approvers' -> 'users')::jsonb ? $2 OR (rule -> 'approvers' -> 'roles')::jsonb ?| $3)
  ORDER BY id LIMIT $5`;

const FORGET_DECIDER = `
  UPDATE tercet.approval SET decider = (decider::jsonb || '{"userId": "", "attributes": {}}')::json
  WHERE "tenantId" = $1 AND ${ASKS_OTHERS} AND decider ->> 'userId' = $2`;

export function mayDecide(caller: Caller, approval: Approval): boolean {
  return !whyMayNotDecide(caller, approval, approval.rule?.approvers);
}

/** Reads approvals for those who ask, and for those who are asked. */
@Injectable()
export class ApprovalsService {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    @InjectRepository(Approval) private readonly approvals: Repository<Approval>,
  ) {}

  async find(caller: Caller, id: string): Promise<Approval | null> {
    const approval = await this.approvals.findOneBy({ id: parseId(id, 'The approval id') });
    return approval && (can(caller, 'run.read', approval) || mayDecide(caller, approval)) ? approval : null;
  }

  async get(caller: Caller, id: string): Promise<Approval> {
    const approval = await this.find(caller, id);
    if (!approval) throw notFound('approval', id);
    return approval;
  }

  /** Those at which the caller's own runs are paused. */
  pending(caller: Caller, sessionId?: string | null): Promise<Approval[]> {
    const inSession = sessionId != null && { sessionId: parseId(sessionId, 'sessionId') };
    return this.approvals
      .createQueryBuilder('approval')
      .where({ ...scopeOf(caller, 'run.continue'), status: 'PENDING', ...inSession })
      .andWhere(OF_A_ROOT_RUN)
      .orderBy('approval.id')
      .limit(this.settings.limits.listItems)
      .getMany();
  }

  toDecide(caller: Caller, paging: Paging): Promise<Page<Approval>> {
    const { tenantId, userId } = ownerOf(caller);
    return pageById(paging, this.settings.limits, (after, most) =>
      this.database.query<Approval>(TO_DECIDE, [tenantId, userId, caller.roles, after, most]),
    );
  }

  /** Their decisions on other people's requests stand, without their name. */
  async forgetDecider({ tenantId, userId }: Owner): Promise<void> {
    await this.database.query(FORGET_DECIDER, [tenantId, userId]);
  }
}
