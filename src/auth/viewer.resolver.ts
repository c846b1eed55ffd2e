import { Query, Resolver } from '@nestjs/graphql';
import type { Schema } from '../platform/index.js';
import type { Caller } from './caller.js';
import { CurrentCaller } from './current-caller.decorator.js';

@Resolver()
export class ViewerResolver {
  @Query()
  viewer(@CurrentCaller() { userId, tenantId, admin, roles }: Caller): Omit<Schema.Viewer, 'budgets'> {
    return { userId, tenantId: tenantId || null, admin, roles };
  }
}
