import type { GraphiQLProps } from 'graphiql';
import { type ExecutionResult, getOperationAST, OperationTypeNode } from 'graphql';
import { createClient, type SubscribePayload } from 'graphql-ws/client';
import { authorization, serverUrl } from '../shared/connection.js';
import { fillIn, rememberIds } from './last-ids.js';

type Headers = Record<string, string>;
type Observer = { next(value: ExecutionResult): void; error(error: unknown): void; complete(): void };

const url = `${serverUrl}graphql`;

export const fetcher: GraphiQLProps['fetcher'] = (params, { documentAST, headers: typed } = {}) => {
  const headers = authorization();
  for (const [name, value] of Object.entries(typed ?? {})) headers[name.toLowerCase()] = String(value);

  const request = { ...params, variables: fillIn(params.variables) as Record<string, unknown> | undefined };
  const operation = documentAST && getOperationAST(documentAST, params.operationName)?.operation;
  return operation === OperationTypeNode.SUBSCRIPTION ? subscription(request, headers) : post(request, headers);
};

async function post(request: SubscribePayload, headers: Headers): Promise<ExecutionResult> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(request),
  });
  const result = (await response.json()) as ExecutionResult;
  rememberIds(result.data);
  return result;
}

/** GraphiQL shows only the latest result, and a run's events come too fast to read, so each carries those before it. */
function subscription(request: SubscribePayload, connectionParams: Headers) {
  const observable = {
    subscribe(observer: Observer) {
      const newestFirst: unknown[] = [];
      const client = createClient({ url: url.replace(/^http/, 'ws'), connectionParams, retryAttempts: 0 });
      const unsubscribe = client.subscribe(request, {
        next(result) {
          rememberIds(result.data);
          newestFirst.unshift(result.errors ? result : result.data);
          observer.next({ data: { received: newestFirst.length, newestFirst } });
        },
        error: (error) => observer.error(error instanceof Event ? closed(error) : error),
        complete: () => observer.complete(),
      });
      return { unsubscribe };
    },
  };
  // Its type also has the forms of `subscribe` that take three functions, which GraphiQL never calls.
  return observable as ReturnType<GraphiQLProps['fetcher']>;
}

function closed(event: Event): { message: string } {
  return { message: (event instanceof CloseEvent && event.reason) || 'The connection to the server was lost.' };
}
