import type { GraphiQLProps } from 'graphiql';
import { type ExecutionResult, getOperationAST, OperationTypeNode, parse } from 'graphql';
import { createClient, type SubscribePayload } from 'graphql-ws/client';
import { authorization, serverUrl } from '../kit/connection.js';
import { fillIn, rememberIds } from './last-ids.js';

type Headers = Record<string, string>;
type Observer = { next(value: ExecutionResult): void; error(error: unknown): void; complete(): void };

const url = `${serverUrl}graphql`;

export const fetcher: GraphiQLProps['fetcher'] = ({ query, operationName, variables }, { headers: typed } = {}) => {
  const headers = authorization();
  for (const [name, value] of Object.entries(typed ?? {})) headers[name.toLowerCase()] = String(value);

  const operation = operationOf(query, operationName);
  const request = {
    query,
    operationName: operation?.name?.value,
    variables: fillIn(variables) as Record<string, unknown> | undefined,
  };
  return operation?.operation === OperationTypeNode.SUBSCRIPTION
    ? subscription(request, headers)
    : post(request, headers);
};

/** For a moment after a change of tab, GraphiQL still gives the name of the last tab's operation. */
function operationOf(query: string, name: string | null | undefined) {
  try {
    const document = parse(query);
    return getOperationAST(document) ?? getOperationAST(document, name);
  } catch {
    // The server says what is wrong with it.
    return undefined;
  }
}

async function post(request: SubscribePayload, headers: Headers): Promise<ExecutionResult> {
  const sent = new Request(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(request),
  });
  const result = (await fetch(sent)
    .then((response) => response.json())
    .catch(() => ({
      errors: [{ message: 'The server did not answer. Run it again when it is back.' }],
    }))) as ExecutionResult;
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
