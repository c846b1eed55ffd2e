import { Args, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../auth/index.js';
import type { Schema } from '../platform/index.js';
import { Loaders, Run } from '../sessions/index.js';
import type { Schedule } from './schedule.entity.js';
import { SchedulesService } from './schedules.service.js';

@Resolver('Schedule')
export class SchedulesResolver {
  constructor(
    private readonly service: SchedulesService,
    private readonly loaders: Loaders,
  ) {}

  @Query()
  schedules(@CurrentCaller() caller: Caller): Promise<Schedule[]> {
    return this.service.list(caller);
  }

  @Mutation()
  createSchedule(@CurrentCaller() caller: Caller, @Args('input') input: Schema.CreateScheduleInput): Promise<Schedule> {
    return this.service.create(caller, input);
  }

  @Mutation()
  pauseSchedule(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<Schedule> {
    return this.service.pause(caller, id);
  }

  @Mutation()
  resumeSchedule(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<Schedule> {
    return this.service.resume(caller, id);
  }

  @Mutation()
  deleteSchedule(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<boolean> {
    return this.service.delete(caller, id);
  }

  @ResolveField()
  lastRun(@Parent() { lastRunId }: Schedule): Promise<Run> | null {
    return lastRunId ? this.loaders.run.load(lastRunId) : null;
  }
}
