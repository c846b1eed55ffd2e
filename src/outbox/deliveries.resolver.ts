import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { AdminOnly, type Caller, CurrentCaller } from '../auth/index.js';
import { type Page, type Paging, type Schema } from '../platform/index.js';
import { FailedDeliveries } from './failed-deliveries.js';

@AdminOnly()
@Resolver()
export class DeliveriesResolver {
  constructor(private readonly failed: FailedDeliveries) {}

  @Query()
  failedDeliveries(@CurrentCaller() admin: Caller, @Args() paging: Paging): Promise<Page<Schema.Delivery>> {
    return this.failed.list(admin, paging);
  }

  @Mutation()
  async redeliver(@CurrentCaller() admin: Caller, @Args('id') id: string): Promise<boolean> {
    await this.failed.redeliver(admin, id);
    return true;
  }
}
