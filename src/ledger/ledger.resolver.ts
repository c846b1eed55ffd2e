import { Args, Query, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import { AdminOnly, type Caller, CurrentCaller } from '../auth/index.js';
import { checkPageSize, type Page, pageOf, parseCursor, type Schema, Settings } from '../platform/index.js';
import { Reports, type UsageQuery } from './reports.js';

const ID_KEY = z.tuple([z.guid()]);

@AdminOnly()
@Resolver()
export class LedgerResolver {
  constructor(
    private readonly reports: Reports,
    private readonly settings: Settings,
  ) {}

  @Query()
  usage(@CurrentCaller() admin: Caller, @Args() query: UsageQuery): Promise<Schema.UsageRow[]> {
    return this.reports.usage(admin, query);
  }

  @Query()
  async auditLog(
    @CurrentCaller() admin: Caller,
    @Args() { first, after }: Required<Schema.QueryAuditLogArgs>,
  ): Promise<Page<Schema.AuditEntry>> {
    checkPageSize(first, 'first', this.settings.limits);
    const entries = await this.reports.audit(
      admin,
      first + 1,
      after ? parseCursor(after, 'after', ID_KEY)[0] : undefined,
    );
    return pageOf(entries.slice(0, first), ({ id }) => [id], {
      hasNextPage: entries.length > first,
      hasPreviousPage: Boolean(after),
    });
  }
}
