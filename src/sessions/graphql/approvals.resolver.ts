import { Args, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import type { Approval } from '../entities/approval.entity.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import { RunsService } from '../runs.service.js';
import { Loaders } from './loaders.js';

@Resolver('Approval')
export class ApprovalsResolver {
  constructor(
    private readonly runs: RunsService,
    private readonly loaders: Loaders,
  ) {}

  @Query()
  pendingApprovals(@CurrentCaller() caller: Caller, @Args('sessionId') sessionId?: string | null): Promise<Approval[]> {
    return this.runs.pendingApprovals(caller, sessionId);
  }

  @ResolveField()
  toolCall(@Parent() approval: Approval): Promise<ToolCall> {
    return this.loaders.toolCall.load(approval.toolCallId);
  }

  @ResolveField()
  decidedBy(@Parent() approval: Approval): string | null {
    return approval.decider?.userId ?? null;
  }
}
