import { Args, Query, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { CalendarService } from './calendar.service.js';
import type { CalendarEvent } from './event.js';

@Resolver()
export class CalendarResolver {
  constructor(private readonly calendar: CalendarService) {}

  @Query()
  calendarEvents(
    @CurrentCaller() caller: Caller,
    @Args('from') from: Date,
    @Args('to') to: Date,
  ): Promise<CalendarEvent[]> {
    return this.calendar.events(caller, from, to);
  }
}
