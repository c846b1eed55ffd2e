import { Controller, Get, Header, HttpCode, Param, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { Documented, EventStreams, parseBody, releaseBody } from '../../platform/index.js';
import { inputIdOf, isUnderWay } from '../../sessions/index.js';
import { Threads } from '../threads/threads.js';
import { ChatCommands, type Target } from './chat-commands.js';
import { ChatReader } from './chat-reader.js';
import { chatRequest, uiMessage } from './chat-request.js';
import type { UiMessage } from './ui-message.js';

const VERSION = {
  name: 'Tercet-AI-Version',
  in: 'header',
  description: 'With 7, text that a failed try had streamed is taken back. Version 6 cannot do that.',
} as const;

/** Vercel's `useChat`, in versions 6 and 7 of the package `ai`. */
@Controller('v1/agent/chat')
export class ChatController {
  constructor(
    private readonly threads: Threads,
    private readonly commands: ChatCommands,
    private readonly reader: ChatReader,
    private readonly streams: EventStreams,
  ) {}

  @Post()
  @HttpCode(200)
  @Documented({
    summary: 'Send, edit, regenerate or decide, as useChat does',
    description: 'Streams one assistant message until its run ends or pauses. A closed connection cancels nothing.',
    body: chatRequest,
    parameters: [VERSION],
    reply: 'chunks',
  })
  async chat(@CurrentCaller() caller: Caller, @Req() request: Request, @Res() response: Response): Promise<void> {
    const target = await this.commands.carryOut(caller, parseBody(request, chatRequest));
    releaseBody(request);
    return this.serve(target, response);
  }

  @Get(':id/stream')
  @Documented({
    summary: "Follow a chat's newest answer from its start",
    description: 'The status is 204 if none is being worked on.',
    parameters: [
      VERSION,
      {
        name: 'after',
        in: 'query',
        description: 'The id of your last message. Its answer is streamed even if it has ended since.',
      },
    ],
    reply: 'chunks',
  })
  async resumeChat(@CurrentCaller() caller: Caller, @Param('id') id: string, @Res() response: Response): Promise<void> {
    const run = await this.reader.newestRun((await this.threads.locate(caller, id)).sessionId);
    if (run && (isUnderWay(run) || inputIdOf(run) === response.req.query.after)) return this.serve({ run }, response);
    response.set('Cache-Control', 'no-store').status(204).end();
  }

  @Get(':id/messages')
  @Header('Cache-Control', 'no-store')
  @Documented({
    summary: 'Read a chat as UI messages',
    description: 'Empty for a new chat. An answer that is being worked on is left out: resume its stream.',
    reply: uiMessage,
    list: true,
  })
  async chatMessages(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<UiMessage[]> {
    return this.reader.history((await this.threads.locate(caller, id)).sessionId);
  }

  @Post(':id/stop')
  @HttpCode(200)
  @Documented({ summary: "Cancel a chat's unfinished runs", reply: z.object({ stopped: z.boolean() }) })
  async stopChat(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<{ stopped: boolean }> {
    return { stopped: await this.threads.stop(caller, id) };
  }

  private serve({ run, received }: Target, response: Response): Promise<void> {
    const client = { received, resetsSteps: Number(response.req.get(VERSION.name)) >= 7 };
    return this.streams.serve(response, {
      headers: { 'X-Vercel-AI-UI-Message-Stream': 'v1' },
      lastLine: '[DONE]',
      pages: (signal) => this.reader.stream(run, client, signal),
      onRefusal: ({ message }) => ({ type: 'error', errorText: message }),
    });
  }
}
