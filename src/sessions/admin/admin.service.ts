import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository, type SelectQueryBuilder } from 'typeorm';
import { type Caller, can, scopeOf } from '../../auth/index.js';
import {
  Database,
  type Page,
  pageById,
  type Paging,
  parseId,
  type Schema,
  Settings,
  storableText,
} from '../../platform/index.js';
import { Approval, ASKS_OTHERS, OF_A_ROOT_RUN } from '../entities/approval.entity.js';
import { isPaused, Run } from '../entities/run.entity.js';
import { ToolCall } from '../entities/tool-call.entity.js';
import type { LoggedEvent } from '../events/event.js';
import { readPacks } from '../events/packs/read-packs.js';
import { loadRun } from '../record/load-run.js';
import { type TimelineEntry, timelineOf } from './timeline.js';

/** How far the time in a run's id may be from its `createdAt`. */
const ID_SLACK_MS = 3_600_000;

const ON_TIMELINE = ['STEP_STARTED', 'STEP_FINISHED', 'RUN_ERROR'];

const STEPS_AND_ERRORS = `
  SELECT seq, "runId", at, body FROM tercet.event
  WHERE "sessionId" = $1 AND seq BETWEEN $2 AND $3 AND "runId" = $4
    AND body->>'type' = ANY ($5)
  ORDER BY seq`;

/** Reads across the users of an admin's tenant. Each filter is put so that an index which runs need anyway serves it. */
@Injectable()
export class AdminService {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    @InjectRepository(Run) private readonly runs: Repository<Run>,
    @InjectRepository(Approval) private readonly approvals: Repository<Approval>,
    @InjectRepository(ToolCall) private readonly calls: Repository<ToolCall>,
  ) {}

  listRuns(admin: Caller, filter: Schema.RunFilter, paging: Paging): Promise<Page<Run>> {
    const { statuses, from, to } = filter;
    const query = this.runs.createQueryBuilder('run').where(scopeOf(admin, 'run.read'));
    if (statuses?.length) {
      query.andWhere('run.status IN (:...statuses)', { statuses: [...new Set(statuses)] });
      if (statuses.every((status) => isPaused({ status }))) query.andWhere('run.pauseEndsAt IS NOT NULL');
    }
    const tenantId = filter.tenantId == null ? admin.tenantId || undefined : storableText(filter.tenantId);
    if (tenantId !== undefined) query.andWhere({ tenantId });
    if (filter.agent != null) query.andWhere({ agent: storableText(filter.agent) });
    if (filter.rating) query.andWhere({ rating: filter.rating });
    if (filter.triggers?.length)
      query.andWhere('run.trigger IN (:...triggers)', { triggers: [...new Set(filter.triggers)] });
    if (filter.userId != null) {
      const owner = `"userId" = :userId ${tenantId === undefined ? '' : 'AND "tenantId" = :tenantId'}`;
      const values = { userId: storableText(filter.userId), tenantId };
      query.andWhere(`run.sessionId IN (SELECT id FROM tercet.session WHERE ${owner})`, values);
    }
    if (from) query.andWhere('run.createdAt >= :from AND run.id >= :low', { from, low: idAt(+from - ID_SLACK_MS) });
    if (to) query.andWhere('run.createdAt < :to AND run.id < :high', { to, high: idAt(+to + ID_SLACK_MS) });
    return this.page(query, 'DESC', paging);
  }

  pendingApprovals(admin: Caller, paging: Paging): Promise<Page<Approval>> {
    const query = this.approvals
      .createQueryBuilder('approval')
      .where({ status: 'PENDING', ...scopeOf(admin, 'run.read') });
    return this.page(query.andWhere(`(${OF_A_ROOT_RUN} OR ${ASKS_OTHERS})`), 'ASC', paging);
  }

  unknownOutcomes(admin: Caller, paging: Paging): Promise<Page<ToolCall>> {
    const query = this.calls.createQueryBuilder('call').where({ status: 'OUTCOME_UNKNOWN' });
    // A task's call stands once: as its parent's copy, whose id its tool was given.
    query.innerJoin(Run, 'run', `run.id = call.runId AND (run.trigger <> 'TASK' OR run.parentId IS NULL)`);
    if (admin.tenantId) query.andWhere('run.tenantId = :tenantId', scopeOf(admin, 'run.read'));
    return this.page(query, 'DESC', paging);
  }

  async timeline(admin: Caller, runId: string): Promise<TimelineEntry[] | null> {
    const record = await loadRun(this.database, parseId(runId, 'runId'));
    if (!record || !can(admin, 'run.read', record.run)) return null;
    const { id, sessionId, firstSeq, lastSeq } = record.run;
    const rows = await this.database.query<LoggedEvent>(STEPS_AND_ERRORS, [
      sessionId,
      firstSeq,
      lastSeq,
      id,
      ON_TIMELINE,
    ]);
    // The packs are read second, so events that are packed meanwhile are not missed.
    const packed: LoggedEvent[] = [];
    for await (const events of readPacks(this.database, sessionId, firstSeq, (rows[0]?.seq ?? lastSeq + 1) - 1))
      packed.push(...events.filter(({ runId, body }) => runId === id && ON_TIMELINE.includes(body.type)));
    return timelineOf(record, [...packed, ...rows]);
  }

  private page<Row extends { id: string }>(
    query: SelectQueryBuilder<Row>,
    order: 'ASC' | 'DESC',
    paging: Paging,
  ): Promise<Page<Row>> {
    const id = `${query.alias}.id`;
    return pageById(paging, this.settings.limits, (after, most) => {
      if (after) query.andWhere(`${id} ${order === 'ASC' ? '>' : '<'} :after`, { after });
      return query.orderBy(id, order).limit(most).getMany();
    });
  }
}

/** The lowest UUIDv7 of a millisecond. */
function idAt(ms: number): string {
  return Math.max(0, ms).toString(16).padStart(12, '0').padEnd(32, '0');
}
