import { Controller, Get, Header, HttpCode, Param, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Agents } from '../../agent/index.js';
import { AsrService } from '../../asr/index.js';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { packageVersion, parseBody, whileConnected } from '../../platform/index.js';
import { readForm } from '../../storage/index.js';
import { Threads } from '../threads/threads.js';
import { runAgentInput, threadInput } from './input/run-agent-input.js';
import { AgUiService } from './ag-ui.service.js';

/** What CopilotKit expects under its `runtimeUrl`. */
@Controller('v1/copilotkit')
export class CopilotKitController {
  constructor(
    private readonly agUi: AgUiService,
    private readonly threads: Threads,
    private readonly agents: Agents,
    private readonly asr: AsrService,
  ) {}

  @Get('info')
  @Header('Cache-Control', 'no-store')
  async info(@CurrentCaller() caller: Caller) {
    const agents = (await this.agents.list(caller)).map(
      ({ name, description }) =>
        [name, { name, description: description ?? 'Tercet', className: 'HttpAgent' }] as const,
    );
    return {
      version: packageVersion,
      mode: 'sse',
      agents: Object.fromEntries(agents),
      audioFileTranscriptionEnabled: true,
      telemetryDisabled: true,
    };
  }

  @Post('agent/:id/run')
  async run(
    @CurrentCaller() caller: Caller,
    @Param('id') agent: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    await this.agents.get(agent, caller);
    return this.agUi.run(caller, { ...parseBody(request, runAgentInput), agent }, response);
  }

  @Post('agent/:id/connect')
  async connect(
    @CurrentCaller() caller: Caller,
    @Param('id') agent: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    await this.agents.get(agent, caller);
    return this.agUi.connect(caller, parseBody(request, threadInput), response);
  }

  @Post('agent/:id/stop/:threadId')
  @HttpCode(200)
  async stop(@CurrentCaller() caller: Caller, @Param('id') agent: string, @Param('threadId') threadId: string) {
    await this.agents.get(agent, caller);
    return { stopped: await this.threads.stop(caller, threadId) };
  }

  @Post('transcribe')
  @HttpCode(200)
  async transcribe(
    @CurrentCaller() caller: Caller,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ) {
    const { file, fields, received } = readForm(request, 'audio');
    const options = { language: () => fields.get('language'), signal: whileConnected(response) };
    const text = await this.asr.transcribe(caller, file, options);
    return { text, size: received.size, type: received.mimeType };
  }
}
