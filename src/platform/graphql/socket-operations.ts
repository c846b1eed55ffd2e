import { Injectable } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { type DocumentNode, type ExecutionArgs, getOperationAST, GraphQLError, locatedError, parse } from 'graphql';
import type { ServerOptions, SubscribePayload } from 'graphql-ws';
import type { IncomingMessage } from 'node:http';
import { Settings } from '../config/settings.js';
import { TercetError } from '../errors/tercet-error.js';
import { LRUCache } from '../memory-cache.js';
import { formatError } from './format-error.js';
import { checkOperation, PARSE_OPTIONS } from './operation-limits.js';
import { refusalOfReply } from './read-meter.js';
import { subscribeWithRetry } from './subscribe-with-retry.js';
import { validateDocument } from './validate-document.js';

/** Does for an operation on a socket what Apollo does for one over HTTP: the same limits, cache and errors. */
@Injectable()
export class SocketOperations {
  private readonly validDocuments = new LRUCache<string, DocumentNode>({
    max: 500,
    maxSize: 500_000,
    sizeCalculation: (_, query) => query.length,
  });

  constructor(
    private readonly schemaHost: GraphQLSchemaHost,
    private readonly settings: Settings,
  ) {}

  hooks<Extra extends { request: IncomingMessage }>(): ServerOptions<Record<string, unknown>, Extra> {
    return {
      onSubscribe: ({ subscriptions, extra }, _id, payload) => {
        // graphql-ws closes the socket, with all its other operations, if a hook throws.
        try {
          this.checkRoom(Object.keys(subscriptions).length);
          return this.prepare(payload, extra.request);
        } catch (error) {
          return [locatedError(error, undefined)];
        }
      },
      subscribe: async (args) => {
        const result = await subscribeWithRetry(args);
        return Symbol.asyncIterator in result ? result : failing(result.errors?.[0]);
      },
      onNext: (_context, _id, _payload, { contextValue }, { data, errors }) => {
        const result = errors ? { data, errors: errors.map(formatError) } : { data };
        return refusalOfReply(result, contextValue as object, this.settings.limits) ?? result;
      },
      onError: (_context, _id, _payload, errors) => errors.map(formatError),
    };
  }

  private checkRoom(open: number): void {
    const most = this.settings.limits.socketSubscriptions;
    if (open <= most) return;
    throw new TercetError(
      'RATE_LIMITED',
      `A socket carries at most ${most} operations at once (limits.socketSubscriptions). End one first.`,
    );
  }

  private prepare(payload: SubscribePayload, req: IncomingMessage): ExecutionArgs | readonly GraphQLError[] {
    const { query, operationName, variables } = payload;
    const { schema } = this.schemaHost;
    let document = this.validDocuments.get(query);
    if (!document) {
      document = parse(query, PARSE_OPTIONS);
      const errors = validateDocument(schema, document, this.settings.limits);
      if (errors.length > 0) return errors;
      this.validDocuments.set(query, document);
    }
    const operation = getOperationAST(document, operationName);
    if (!operation) return [new GraphQLError('operationName must name one of the operations in the query.')];
    checkOperation({ schema, document, operation, variables }, this.settings.limits);
    return { schema, document, operationName, variableValues: variables, contextValue: { req } };
  }
}

/** Makes a subscription that is refused fail like one that breaks later, not yield one empty result and complete. */
function failing(error: GraphQLError | undefined): AsyncIterable<never> {
  return { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) };
}
