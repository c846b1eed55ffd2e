import { ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
import { Budgets } from './budgets.js';

@Resolver('Viewer')
export class BudgetsResolver {
  constructor(private readonly service: Budgets) {}

  @ResolveField()
  budgets(@CurrentCaller() caller: Caller): Promise<Schema.Budget[]> {
    return this.service.of(caller);
  }
}
