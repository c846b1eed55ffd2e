import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { Request, Response } from 'express';
import { refusalFor } from '../errors/refusal-for.js';
import { formatRefusal } from '../graphql/format-error.js';
import { GRAPHQL_PATH } from '../graphql/graphql-path.js';
import { problemOf } from './problem.js';

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    // GraphQL formats its own errors. Left unhandled here, each refusal would be logged by Nest as a fault.
    if (host.getType() !== 'http') throw error;

    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    if (request.socket.destroyed) return;

    const refusal = refusalFor(error);
    if (response.headersSent) return void response.destroy();

    // A GraphQL client looks for `errors`, even in the answer to a request that never reached the schema.
    const extra = request.path === GRAPHQL_PATH ? { errors: [formatRefusal(refusal)] } : undefined;
    const { status, headers, body } = problemOf(refusal, extra);
    response.writeHead(status, headers).end(body);
  }
}
