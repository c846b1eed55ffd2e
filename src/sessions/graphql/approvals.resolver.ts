import { Args, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { type Approvers, type Caller, can, CurrentCaller } from '../../auth/index.js';
import type { Page, Paging } from '../../platform/index.js';
import { ApprovalsService, mayDecide } from '../approvals.service.js';
import { Approval } from '../entities/approval.entity.js';
import { ToolCall } from '../entities/tool-call.entity.js';
import { Loaders } from './loaders.js';

@Resolver('Approval')
export class ApprovalsResolver {
  constructor(
    private readonly approvals: ApprovalsService,
    private readonly loaders: Loaders,
  ) {}

  @Query()
  pendingApprovals(@CurrentCaller() caller: Caller, @Args('sessionId') sessionId?: string | null): Promise<Approval[]> {
    return this.approvals.pending(caller, sessionId);
  }

  @Query()
  approvalsToDecide(@CurrentCaller() caller: Caller, @Args() paging: Paging): Promise<Page<Approval>> {
    return this.approvals.toDecide(caller, paging);
  }

  @Query()
  approval(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<Approval | null> {
    return this.approvals.find(caller, id);
  }

  /** Its result is the requester's, and not the approver's. */
  @ResolveField()
  async toolCall(@CurrentCaller() caller: Caller, @Parent() approval: Approval): Promise<ToolCall> {
    const call = await this.loaders.toolCall.load(approval.toolCallId);
    return can(caller, 'run.read', approval) ? call : { ...call, card: null, payload: null, progress: null };
  }

  @ResolveField()
  async toolName(@Parent() approval: Approval): Promise<string> {
    return (await this.loaders.toolCall.load(approval.toolCallId)).name;
  }

  @ResolveField()
  requestedBy(@Parent() approval: Approval): string {
    return approval.userId;
  }

  @ResolveField()
  approvers(@Parent() { rule }: Approval): Approvers | null {
    return rule?.approvers ?? null;
  }

  @ResolveField()
  mayDecide(@CurrentCaller() caller: Caller, @Parent() approval: Approval): boolean {
    return mayDecide(caller, approval);
  }

  @ResolveField()
  editable(@Parent() { rule }: Approval): string[] | null {
    return rule?.editable ?? null;
  }

  @ResolveField()
  mayStand(@Parent() { rule }: Approval): boolean {
    return rule?.standing ?? false;
  }

  @ResolveField()
  amount(@Parent() { rule }: Approval): number | null {
    return rule?.amount ?? null;
  }

  @ResolveField()
  afterUntrusted(@Parent() { afterUntrusted }: Approval): string[] {
    return afterUntrusted ?? [];
  }

  @ResolveField()
  decidedBy(@Parent() approval: Approval): string | null {
    return approval.decider?.userId || null;
  }
}
