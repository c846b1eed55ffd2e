import { Controller, HttpCode, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { type Caller, CurrentCaller } from '../auth/index.js';
import { Documented, type Schema, whileConnected } from '../platform/index.js';
import { readForm } from '../storage/index.js';
import { AsrService } from './asr.service.js';

@Controller('v1/agent/asr')
export class AsrController {
  constructor(private readonly asr: AsrService) {}

  @Post('transcribe')
  @HttpCode(200)
  @Documented({
    summary: 'Turn a recording into text',
    form: { file: 'audio', fields: ['language'] },
    reply: 'Transcription',
  })
  async transcribe(
    @CurrentCaller() caller: Caller,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Schema.Transcription> {
    const { file, fields } = readForm(request, 'audio');
    const options = { language: () => fields.get('language'), signal: whileConnected(response) };
    return { transcript: await this.asr.transcribe(caller, file, options) };
  }
}
