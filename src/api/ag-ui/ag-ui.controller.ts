import { Controller, HttpCode, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { badInput, Documented, parseBody } from '../../platform/index.js';
import { runAgentInput } from './input/run-agent-input.js';
import { AgUiService } from './ag-ui.service.js';

@Controller('v1/agent/ag-ui')
export class AgUiController {
  constructor(private readonly agUi: AgUiService) {}

  @Post()
  @HttpCode(200)
  @Documented({
    summary: 'Run the agent over AG-UI',
    description: "Takes AG-UI's RunAgentInput, and streams until the run ends or pauses.",
    body: runAgentInput,
    parameters: [{ name: 'agent', in: 'query', description: "Defaults to the thread's last one, then to default." }],
    reply: 'events',
  })
  runAgent(@CurrentCaller() caller: Caller, @Req() request: Request, @Res() response: Response): Promise<void> {
    const { agent } = request.query;
    if (agent !== undefined && typeof agent !== 'string') throw badInput('The address may name only one agent.');
    return this.agUi.run(caller, { ...parseBody(request, runAgentInput), agent }, response);
  }
}
