import { Controller, Get, Header, Param, StreamableFile } from '@nestjs/common';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { CalendarService } from './calendar.service.js';

@Controller('v1/calendar/events')
export class CalendarController {
  constructor(private readonly calendar: CalendarService) {}

  @Get(':id.ics')
  @Header('Cache-Control', 'no-store')
  async download(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<StreamableFile> {
    return new StreamableFile(Buffer.from(await this.calendar.ics(caller, id)), {
      type: 'text/calendar; charset=utf-8',
      disposition: 'attachment; filename="event.ics"',
    });
  }
}
