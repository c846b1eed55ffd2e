import { Controller, Get, Header, HttpCode, Param, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import { CALLBACK_PATH, Callbacks } from '../../agent/index.js';
import { type Caller, CurrentCaller, Public } from '../../auth/index.js';
import { badInput, beginningOf, Documented, parseBody, storableJson } from '../../platform/index.js';
import { RunsService } from '../../sessions/index.js';
import { PAGING, pagingOf } from './paging.js';
import { Views } from './views.js';

const ERROR_CHARS = 4000;

const callbackBody = z.object({
  result: z.unknown().optional().describe('Any JSON value.'),
  error: z.string().nullish().describe('In place of result, if the work failed and had no effect. Told to the user.'),
});

@Controller()
export class TasksController {
  constructor(
    private readonly runs: RunsService,
    private readonly callbacks: Callbacks,
    private readonly views: Views,
  ) {}

  @Get('v1/agent/tasks')
  @Header('Cache-Control', 'no-store')
  @Documented({ summary: 'List your unfinished tasks', parameters: PAGING, reply: 'RunPage' })
  async listTasks(@CurrentCaller() caller: Caller, @Req() request: Request) {
    return this.views.show('RunPage', await this.runs.openTasks(caller, pagingOf(request)), request);
  }

  @Public()
  @Post(`${CALLBACK_PATH}/:token`)
  @HttpCode(204)
  @Documented({
    summary: "Give a callback tool's result",
    description:
      'The address is the `callbackUrl` that the tool was given, and needs no token. A second result gets 409, and a late one 410.',
    body: callbackBody,
    reply: 'nothing',
  })
  async postCallback(@Param('token') token: string, @Req() request: Request): Promise<void> {
    const { result, error } = parseBody(request, callbackBody);
    const isError = typeof error === 'string';
    if (isError ? result != null : result === undefined)
      throw badInput('Send either { "result": … } or { "error": "…" }.');
    const posted = isError ? { error: beginningOf(error, ERROR_CHARS) || 'It failed.' } : { result };
    await this.callbacks.post(token, storableJson(posted));
  }
}
