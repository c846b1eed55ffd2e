import type { INestApplication } from '@nestjs/common';
import type { Express, RequestHandler } from 'express';
import type { Server, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Limits } from '../config/limits.js';
import type { Settings } from '../config/settings.js';
import { badInput, TercetError } from '../errors/tercet-error.js';
import { Gate } from './gate.js';
import { jsonBody } from './json-body.js';
import { largeBodies } from './large-bodies.js';
import { ProblemFilter } from './problem.filter.js';
import { problemOf } from './problem.js';
import { refuseOnSocket } from './refuse-on-socket.js';
import { keepTraceParent } from './trace-parent.js';

const WORKER_ROUTES = /^\/(?:healthz|readyz|metrics)\/?$/;
/** Their clients send the whole conversation, with its files. */
const THREAD_ROUTES = /^\/v1\/(?:agent\/ag-ui|agent\/chat|copilotkit)(?:\/|$)/;

/** Sets up all that comes before a route. The application is made with `bodyParser: false`, and not yet initialised. */
export function configureHttp(app: INestApplication<Server>, settings: Settings): void {
  const gate = app.get(Gate);
  const express = app.getHttpAdapter().getInstance() as Express;
  express.disable('etag').disable('x-powered-by');
  // Longer than the usual load balancer's 60 s, or it would send a request down a connection as we close it.
  app.getHttpServer().keepAliveTimeout = 65_000;
  limitHeaders(app.getHttpServer(), settings.limits);

  app.useGlobalFilters(new ProblemFilter());
  app.use(admission(gate, settings));
  if (settings.corsOrigins.length > 0) {
    app.enableCors({
      origin: settings.corsOrigins.includes('*') ? '*' : settings.corsOrigins,
      exposedHeaders: ['Location', 'Retry-After', 'Tercet-Warning'],
      maxAge: 7200,
    });
  }
  app.use(bodies(gate, settings));
  if (settings.tracing) app.use(keepTraceParent);
}

/** Node's own limit is less than a token with many groups needs, and its refusals have no body. */
function limitHeaders(server: Server, { headerBytes }: Limits): void {
  Object.assign(server, { maxHeaderSize: headerBytes });
  server.on('clientError', (error: NodeJS.ErrnoException, stream: Duplex & { _httpMessage?: ServerResponse }) => {
    // As Node does: nothing may be written into the middle of an earlier request's response.
    if (!stream.writable || stream._httpMessage?.headersSent) return void stream.destroy();
    const tooLarge = `The headers are larger than ${headerBytes} bytes (limits.headerBytes).`;
    const status = error.code === 'ERR_HTTP_REQUEST_TIMEOUT' ? 408 : 400;
    refuseOnSocket(
      stream,
      error.code === 'HPE_HEADER_OVERFLOW'
        ? problemOf(new TercetError('TOO_LARGE', tooLarge), {}, 431)
        : problemOf(badInput(`The request cannot be read: ${error.message}.`), {}, status),
    );
  });
}

function admission(gate: Gate, { role }: Settings): RequestHandler {
  return (request, response, next) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    gate.admit(request);
    if (role === 'worker' && !WORKER_ROUTES.test(request.path)) {
      throw new TercetError('NOT_FOUND', 'This process is a worker. Send requests to one with --role api or all.');
    }
    next();
  };
}

function bodies(gate: Gate, { limits }: Settings): RequestHandler {
  const ordinary = jsonBody(limits, 'jsonBodyBytes');
  const large = largeBodies(gate, limits);
  return (request, response, next) => {
    const read = request.method === 'POST' && THREAD_ROUTES.test(request.path) ? large : ordinary;
    return read(request, response, next);
  };
}
