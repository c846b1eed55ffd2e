import { Controller, Get, HttpCode, Param, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { createRequire } from 'node:module';
import { Transcriber } from '../../asr/index.js';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { parseBody, TercetError } from '../../platform/index.js';
import { readForm, whileConnected } from '../../storage/index.js';
import { runAgentInput, threadInput } from './input/run-agent-input.js';
import { ThreadsService } from './threads.service.js';

const { version } = createRequire(import.meta.url)('../../../package.json') as { version: string };

const AGENT = 'default';

const ONLY_AGENT = {
  transform(id: string): string {
    if (id === AGENT) return id;
    throw new TercetError('NOT_FOUND', `There is one agent here, and its id is "${AGENT}".`);
  },
};

/** What CopilotKit expects under its `runtimeUrl`. */
@Controller('v1/copilotkit')
export class CopilotKitController {
  constructor(
    private readonly threads: ThreadsService,
    private readonly transcriber: Transcriber,
  ) {}

  @Get('info')
  info() {
    return {
      version,
      mode: 'sse',
      agents: { [AGENT]: { name: AGENT, description: 'Tercet', className: 'HttpAgent' } },
      audioFileTranscriptionEnabled: true,
      telemetryDisabled: true,
    };
  }

  @Post('agent/:id/run')
  run(
    @CurrentCaller() caller: Caller,
    @Param('id', ONLY_AGENT) _id: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    return this.threads.run(caller, parseBody(request, runAgentInput), response);
  }

  @Post('agent/:id/connect')
  connect(
    @CurrentCaller() caller: Caller,
    @Param('id', ONLY_AGENT) _id: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    return this.threads.connect(caller, parseBody(request, threadInput), response);
  }

  @Post('agent/:id/stop/:threadId')
  @HttpCode(200)
  async stop(
    @CurrentCaller() caller: Caller,
    @Param('id', ONLY_AGENT) _id: string,
    @Param('threadId') threadId: string,
  ) {
    return { stopped: await this.threads.stop(caller, threadId) };
  }

  @Post('transcribe')
  @HttpCode(200)
  async transcribe(@Req() request: Request, @Res({ passthrough: true }) response: Response) {
    const { file, fields, received } = readForm(request, 'audio');
    const options = { language: () => fields.get('language'), signal: whileConnected(response) };
    const text = await this.transcriber.transcribe(file, options);
    return { text, size: received.size, type: received.mimeType };
  }
}
