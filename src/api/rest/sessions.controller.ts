import { Controller, HttpCode, Param, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { Documented, parseBody } from '../../platform/index.js';
import { SessionsService } from '../../sessions/index.js';
import { titleBody } from './bodies.js';
import { Views } from './views.js';

@Controller('v1/agent/sessions')
export class SessionsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly views: Views,
  ) {}

  @Post(':id/title')
  @HttpCode(200)
  @Documented({ summary: 'Rename a session', body: titleBody, reply: 'Session' })
  async renameSession(@CurrentCaller() caller: Caller, @Param('id') id: string, @Req() request: Request) {
    const { title } = parseBody(request, titleBody);
    return this.views.show('Session', await this.sessions.rename(caller, id, title), request);
  }
}
