import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
import { StandingApprovals } from './standing-approvals.js';

@Resolver()
export class StandingResolver {
  constructor(private readonly standing: StandingApprovals) {}

  @Query()
  standingApprovals(@CurrentCaller() caller: Caller): Promise<Schema.StandingApproval[]> {
    return this.standing.list(caller);
  }

  @Mutation()
  async revokeStandingApproval(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<boolean> {
    return (await this.standing.revoke(caller, id)) !== undefined;
  }
}
