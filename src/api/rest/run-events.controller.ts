import { Controller, Get, Param, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { badInput, Documented, EventStreams, type ServerEvent } from '../../platform/index.js';
import { EventReader, hasEnded, type Run, RunsService, toAgUi } from '../../sessions/index.js';

const LARGEST_SEQ = 2 ** 31 - 1;

@Controller('v1/agent/runs')
export class RunEventsController {
  constructor(
    private readonly runs: RunsService,
    private readonly reader: EventReader,
    private readonly streams: EventStreams,
  ) {}

  @Get(':id/events')
  @Documented({
    summary: "Follow a run's events",
    description:
      'Replays, then follows across pauses until the run ends. Each `id` is a position in the log. 204 if the run has ended and nothing is left.',
    parameters: [
      { name: 'Last-Event-ID', in: 'header', description: 'The `id` of the last event that you got.' },
      { name: 'after', in: 'query', description: 'The same, where that header is absent.' },
    ],
    reply: 'events',
  })
  async followRun(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const after = cursorOf(request);
    const run = await this.runs.get(caller, id);
    // An EventSource reconnects whenever a stream ends, until it is told this.
    if (hasEnded(run) && after >= run.lastSeq) return void response.writeHead(204).end();

    await this.streams.serve(response, {
      pages: (signal) => this.pages(run, after, signal),
      // When we are stopping, the run has not failed: the client reconnects to another process and misses nothing.
      onRefusal: ({ code, message }) =>
        code === 'UNAVAILABLE' ? undefined : { type: 'RUN_ERROR', code, message, timestamp: Date.now() },
    });
  }

  private async *pages(run: Run, after: number, signal: AbortSignal): AsyncGenerator<ServerEvent[]> {
    // With something to replay, its first page begins the stream, so that an expired cursor can still get its 410.
    if (after >= run.lastSeq) yield [];
    for await (const page of this.reader.followRun(run, after, signal)) {
      yield page.filter(({ body }) => body.type !== 'CUSTOM').map((event) => ({ id: event.seq, data: toAgUi(event) }));
    }
    signal.throwIfAborted();
  }
}

function cursorOf(request: Request): number {
  const given = request.get('Last-Event-ID') || request.query.after || '0';
  if (typeof given === 'string' && /^\d+$/.test(given) && Number(given) <= LARGEST_SEQ) return Number(given);
  throw badInput('Last-Event-ID, or after, must be the id of an event: a whole number.');
}
