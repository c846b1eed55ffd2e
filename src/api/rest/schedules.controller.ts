import { Controller, Delete, Get, Header, HttpCode, Param, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { Documented, instant, notFound, parseBody } from '../../platform/index.js';
import { SchedulesService } from '../../schedules/index.js';
import { Views } from './views.js';

const text = z.string().nullish();

const scheduleBody = z.strictObject({
  text: z.string(),
  cron: text.describe('Minute, hour, day, month and weekday, on the clock of timeZone. Give this or at.'),
  at: instant.nullish(),
  timeZone: text.describe("IANA name. Defaults to the session's, then UTC."),
  locale: text,
  agent: text,
  sessionId: text.describe('Omit to give it a session of its own.'),
  requestId: text.describe('Your own key. Sending it again returns the same schedule.'),
});

@Controller('v1/agent/schedules')
export class SchedulesController {
  constructor(
    private readonly schedules: SchedulesService,
    private readonly views: Views,
  ) {}

  @Get()
  @Header('Cache-Control', 'no-store')
  @Documented({ summary: 'List your schedules', reply: 'Schedule', list: true })
  async listSchedules(@CurrentCaller() caller: Caller, @Req() request: Request) {
    return Promise.all((await this.schedules.list(caller)).map((each) => this.views.show('Schedule', each, request)));
  }

  @Post()
  @Documented({ summary: 'Schedule a message', body: scheduleBody, reply: 'Schedule' })
  async createSchedule(@CurrentCaller() caller: Caller, @Req() request: Request) {
    return this.views.show('Schedule', await this.schedules.create(caller, parseBody(request, scheduleBody)), request);
  }

  @Post(':id/pause')
  @HttpCode(200)
  @Documented({ summary: 'Pause a schedule', reply: 'Schedule' })
  async pauseSchedule(@CurrentCaller() caller: Caller, @Param('id') id: string, @Req() request: Request) {
    return this.views.show('Schedule', await this.schedules.pause(caller, id), request);
  }

  @Post(':id/resume')
  @HttpCode(200)
  @Documented({ summary: 'Resume a schedule', reply: 'Schedule' })
  async resumeSchedule(@CurrentCaller() caller: Caller, @Param('id') id: string, @Req() request: Request) {
    return this.views.show('Schedule', await this.schedules.resume(caller, id), request);
  }

  @Delete(':id')
  @HttpCode(204)
  @Documented({ summary: 'Delete a schedule', reply: 'nothing' })
  async deleteSchedule(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    if (!(await this.schedules.delete(caller, id))) throw notFound('schedule', id);
  }
}
