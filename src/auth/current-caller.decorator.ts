import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { GqlContextType } from '@nestjs/graphql';
import type { IncomingMessage } from 'node:http';
import type { Caller } from './caller.js';

type GuardedRequest = IncomingMessage & { caller?: Caller };

/** For an operation on a socket, this is the request that opened the socket. */
export function requestOf(context: ExecutionContext): GuardedRequest {
  return context.getType<GqlContextType>() === 'graphql'
    ? context.getArgByIndex<{ req: GuardedRequest }>(2).req
    : context.getArgByIndex<GuardedRequest>(0);
}

/** The `Caller`, in a controller or a resolver that is not `@Public()`. */
export const CurrentCaller = createParamDecorator((_: unknown, context: ExecutionContext) => requestOf(context).caller);
