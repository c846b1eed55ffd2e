import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { refusalFor } from '../errors/refusal-for.js';
import { badInput, TercetError } from '../errors/tercet-error.js';

const KEEP_ALIVE_MS = 15_000;

const HEADERS = {
  'Content-Type': 'text/event-stream',
  // A proxy that compresses or buffers would hold the events back.
  'Cache-Control': 'no-cache, no-transform',
  'X-Accel-Buffering': 'no',
};

export interface ServerEvent {
  id?: number;
  data: object;
}

export interface EventSource {
  headers?: Record<string, string>;
  /** The data of one more event, after all the others. It is sent as it is. */
  lastLine?: string;
  /** Should end, or throw its reason, when the signal aborts: the client has gone, or the server is stopping. */
  pages(signal: AbortSignal): AsyncIterable<ServerEvent[]>;
  /** The last event of a stream that fails after it has begun, if it is to have one. */
  onRefusal(refusal: TercetError): object | undefined;
}

/** Serves server-sent events. Each page is one write, and the next is pulled only when the client has room for it. */
@Injectable()
export class EventStreams implements BeforeApplicationShutdown {
  private readonly open = new Set<AbortController>();

  /** The stream begins with the first page, even an empty one. A failure before that is thrown to the caller. */
  async serve(response: ServerResponse, source: EventSource): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const hangUp = () => controller.abort(badInput('The client closed the connection.'));
    const keepAlive = setInterval(() => {
      if (response.headersSent && !response.writableNeedDrain) response.write(': keep-alive\n\n');
    }, KEEP_ALIVE_MS);
    const last = source.lastLine ? `data: ${source.lastLine}\n\n` : '';
    this.open.add(controller);
    response.once('close', hangUp);
    if (response.closed) hangUp();
    try {
      for await (const page of source.pages(signal)) {
        if (!response.headersSent) {
          response.writeHead(200, { ...HEADERS, ...source.headers });
          if (page.length === 0) response.flushHeaders();
        }
        if (page.length > 0 && !response.write(page.map(frameOf).join(''))) await once(response, 'drain', { signal });
      }
      response.end(last);
    } catch (error) {
      if (!response.headersSent) throw error;
      const data = source.onRefusal(refusalFor(signal.aborted ? signal.reason : error));
      response.end((data ? frameOf({ data }) : '') + last);
    } finally {
      response.off('close', hangUp);
      clearInterval(keepAlive);
      this.open.delete(controller);
    }
  }

  /** After the worker has drained, so that the runs which it finished are streamed to their end. */
  beforeApplicationShutdown(): void {
    const reason = new TercetError('UNAVAILABLE', 'The server is stopping. The run goes on: send the request again.');
    for (const controller of this.open) controller.abort(reason);
  }
}

function frameOf({ id, data }: ServerEvent): string {
  return `${id === undefined ? '' : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;
}
