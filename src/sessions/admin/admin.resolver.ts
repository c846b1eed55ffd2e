import { Args, Query, Resolver } from '@nestjs/graphql';
import { AdminOnly, type Caller, CurrentCaller } from '../../auth/index.js';
import type { Page, Paging, Schema } from '../../platform/index.js';
import type { Approval } from '../entities/approval.entity.js';
import type { Run } from '../entities/run.entity.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import { AdminService } from './admin.service.js';
import type { TimelineEntry } from './timeline.js';

@AdminOnly()
@Resolver()
export class AdminResolver {
  constructor(private readonly service: AdminService) {}

  @Query()
  adminRuns(@CurrentCaller() admin: Caller, @Args() args: Schema.QueryAdminRunsArgs & Paging): Promise<Page<Run>> {
    return this.service.listRuns(admin, args.filter ?? {}, args);
  }

  @Query()
  adminPendingApprovals(@CurrentCaller() admin: Caller, @Args() paging: Paging): Promise<Page<Approval>> {
    return this.service.pendingApprovals(admin, paging);
  }

  @Query()
  adminUnknownOutcomes(@CurrentCaller() admin: Caller, @Args() paging: Paging): Promise<Page<ToolCall>> {
    return this.service.unknownOutcomes(admin, paging);
  }

  @Query()
  adminTimeline(@CurrentCaller() admin: Caller, @Args('runId') runId: string): Promise<TimelineEntry[] | null> {
    return this.service.timeline(admin, runId);
  }
}
