import { Controller, Get, Header, HttpCode, Param, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import {
  AnswerClientToolsCommand,
  CancelRunCommand,
  RegenerateCommand,
  ResumeRunCommand,
  RetryRunCommand,
  StartRunCommand,
} from '../../agent/index.js';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { Documented, parseBody } from '../../platform/index.js';
import { RunsService } from '../../sessions/index.js';
import { ANSWER_FIELDS, answersBody, decisionsBody, ratingBody, START_FIELDS, startBody, verdict } from './bodies.js';
import { Views } from './views.js';
import { warnOfUnknownFields } from './warn-of-unknown-fields.js';

@Controller('v1/agent/runs')
export class RunsController {
  constructor(
    private readonly runs: RunsService,
    private readonly views: Views,
    private readonly start: StartRunCommand,
    private readonly resume: ResumeRunCommand,
    private readonly answer: AnswerClientToolsCommand,
    private readonly retry: RetryRunCommand,
    private readonly answerAnew: RegenerateCommand,
    private readonly cancel: CancelRunCommand,
  ) {}

  @Post()
  @HttpCode(202)
  @Documented({
    summary: 'Send a message',
    description: 'Stores the message and queues its run. The server owns the history, so any that is sent is ignored.',
    body: startBody,
    reply: 'Run',
  })
  async startRun(
    @CurrentCaller() caller: Caller,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ) {
    const body = parseBody(request, startBody);
    warnOfUnknownFields(response, body, START_FIELDS);
    const run = await this.start.execute(caller, body);
    response.location(`/v1/agent/runs/${run.id}`);
    return this.views.show('Run', run, request);
  }

  @Get(':id')
  @Header('Cache-Control', 'no-store')
  @Documented({ summary: 'Read a run', reply: 'Run' })
  async getRun(@CurrentCaller() caller: Caller, @Param('id') id: string, @Req() request: Request) {
    return this.views.show('Run', await this.runs.get(caller, id), request);
  }

  @Post(':id/resume')
  @HttpCode(202)
  @Documented({
    summary: 'Approve or reject',
    description:
      "After the last decision the run goes on in the background. A body with no `decisions` decides all of the run's first pause, and gets CONFLICT once there has been another.",
    body: decisionsBody.or(verdict),
    reply: 'Run',
  })
  async resumeRun(@CurrentCaller() caller: Caller, @Param('id') runId: string, @Req() request: Request) {
    const run = Object.hasOwn((request.body as object | undefined) ?? {}, 'decisions')
      ? await this.resume.execute(caller, { runId, ...parseBody(request, decisionsBody) })
      : await this.resume.decideFirstPause(caller, runId, parseBody(request, verdict));
    return this.views.show('Run', run, request);
  }

  @Post(':id/answers')
  @HttpCode(202)
  @Documented({ summary: "Give the results of the client's own tools", body: answersBody, reply: 'Run' })
  async answerClientTools(
    @CurrentCaller() caller: Caller,
    @Param('id') runId: string,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ) {
    const body = parseBody(request, answersBody);
    warnOfUnknownFields(response, body, ANSWER_FIELDS);
    return this.views.show('Run', await this.answer.execute(caller, { runId, ...body }), request);
  }

  @Post(':id/retry')
  @HttpCode(202)
  @Documented({ summary: 'Go on with a failed run from its stored results', reply: 'Run' })
  async retryRun(@CurrentCaller() caller: Caller, @Param('id') id: string, @Req() request: Request) {
    return this.views.show('Run', await this.retry.execute(caller, id), request);
  }

  @Post(':id/regenerate')
  @HttpCode(202)
  @Documented({
    summary: 'Have a turn answered anew',
    description:
      'Hides the turn and those after it. No call that had an effect runs again. A repeat returns the same run.',
    reply: 'Run',
  })
  async regenerate(@CurrentCaller() caller: Caller, @Param('id') id: string, @Req() request: Request) {
    return this.views.show('Run', await this.answerAnew.execute(caller, id), request);
  }

  @Post(':id/rating')
  @HttpCode(200)
  @Documented({ summary: 'Rate an answer', body: ratingBody, reply: 'Run' })
  async rateRun(@CurrentCaller() caller: Caller, @Param('id') runId: string, @Req() request: Request) {
    return this.views.show('Run', await this.runs.rate(caller, { runId, ...parseBody(request, ratingBody) }), request);
  }

  @Post(':id/cancel')
  @HttpCode(202)
  @Documented({ summary: 'Cancel a run, unless it has ended', reply: 'Run' })
  async cancelRun(@CurrentCaller() caller: Caller, @Param('id') id: string, @Req() request: Request) {
    return this.views.show('Run', await this.cancel.execute(caller, id), request);
  }
}
