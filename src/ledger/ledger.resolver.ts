import { Args, Query, Resolver } from '@nestjs/graphql';
import { AdminOnly, type Caller, CurrentCaller } from '../auth/index.js';
import { type Page, pageById, type Paging, type Schema, Settings } from '../platform/index.js';
import { Reports, type UsageQuery } from './reports.js';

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
  auditLog(@CurrentCaller() admin: Caller, @Args() paging: Paging): Promise<Page<Schema.AuditEntry>> {
    return pageById(paging, this.settings.limits, (after, most) => this.reports.audit(admin, most, after));
  }
}
