import { Controller, HttpCode, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { Documented, parseBody } from '../../platform/index.js';
import { runAgentInput } from './input/run-agent-input.js';
import { ThreadsService } from './threads.service.js';

@Controller('v1/agent/ag-ui')
export class AgUiController {
  constructor(private readonly threads: ThreadsService) {}

  @Post()
  @HttpCode(200)
  @Documented({
    summary: 'Run the agent over AG-UI',
    description: "Takes AG-UI's RunAgentInput, and streams until the run ends or pauses.",
    body: runAgentInput,
    reply: 'events',
  })
  runAgent(@CurrentCaller() caller: Caller, @Req() request: Request, @Res() response: Response): Promise<void> {
    return this.threads.run(caller, parseBody(request, runAgentInput), response);
  }
}
