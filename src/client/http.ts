import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { backOff } from './back-off.js';
import {
  fromGraphql,
  type GraphqlError,
  hasCode,
  isRetryable,
  TercetClientError,
  unreachable,
} from './client-error.js';
import { authorization, type ClientOptions, endpoint } from './options.js';

/** A GraphQL document as text. One from GraphQL Code Generator's string mode brings its types. */
export type Operation<Result, Variables> = string | (DocumentTypeDecoration<Result, Variables> & { length: number });

/** A Blob, or the file reference that React Native's FormData takes. */
export type Upload = Blob | { uri: string; name: string; type: string };

interface Sending {
  /** Sending it twice does no more than sending it once. */
  repeatable: boolean;
  timeoutMs?: number;
}

interface Post extends Sending {
  path: string;
  body: string | FormData;
}

/** A GraphQL response, an `application/problem+json` body, or a REST result. */
interface Reply {
  errors?: GraphqlError[];
  code?: string;
  detail?: string;
}

/** Without the timeout, a connection that died in silence would hold a message for minutes. */
const QUICK_AND_REPEATABLE: Sending = { repeatable: true, timeoutMs: 15_000 };

export class Http {
  constructor(private readonly options: ClientOptions) {}

  async graphql<Result, Variables>(
    operation: Operation<Result, Variables>,
    variables: Variables,
    sending = QUICK_AND_REPEATABLE,
  ): Promise<Result> {
    const body = JSON.stringify({ query: operation, variables });
    return (await this.post<{ data: Result }>({ path: '/graphql', body, ...sending })).data;
  }

  multipart<Result>(path: string, fields: Record<string, Upload | string | undefined>): Promise<Result> {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) if (value !== undefined) body.append(name, value as Blob);
    return this.post({ path, body, repeatable: true });
  }

  private async post<Result>(post: Post): Promise<Result> {
    const deadline = Date.now() + (this.options.retryForMs ?? 30_000);
    let refresh = false;
    for (let failures = 0; ; failures++) {
      const headers = await authorization(this.options, refresh);
      try {
        return (await this.attempt(post, headers)) as Result;
      } catch (error) {
        const refreshable: boolean = !refresh && typeof this.options.token === 'function';
        refresh = refreshable && hasCode(error, 'UNAUTHENTICATED');
        if (refresh) continue;
        if (!post.repeatable || !isRetryable(error) || Date.now() >= deadline) throw error;
        await backOff(failures);
      }
    }
  }

  private async attempt({ path, body, timeoutMs }: Post, headers: Record<string, string>): Promise<Reply> {
    const url = endpoint(this.options, path);
    const json = typeof body === 'string';
    const timeout = new AbortController();
    const timer = timeoutMs ? setTimeout(() => timeout.abort(), timeoutMs) : undefined;
    try {
      const response = await fetch(url, {
        method: 'POST',
        headers: json ? { ...headers, 'content-type': 'application/json' } : headers,
        body,
        signal: timeout.signal,
      });
      return read(response, await response.text());
    } catch (error) {
      throw error instanceof TercetClientError ? error : unreachable(url, error);
    } finally {
      clearTimeout(timer);
    }
  }
}

function read(response: Response, text: string): Reply {
  const reply = parse(text);
  if (reply?.errors?.[0]) throw fromGraphql(reply.errors[0]);
  if (reply && response.ok) return reply;
  const retryAfterSeconds = Number(response.headers.get('retry-after')) || undefined;
  const message = reply?.detail ?? `${response.url} answered ${response.status}, but not as Tercet does.`;
  throw new TercetClientError(reply?.code ?? codeOfProxy(response.status), message, { retryAfterSeconds });
}

function parse(text: string): Reply | null {
  try {
    return JSON.parse(text) as Reply | null;
  } catch {
    return null;
  }
}

/** For an answer that came from something in front of Tercet. */
function codeOfProxy(status: number): string {
  if (status >= 502 && status <= 504) return 'UNAVAILABLE';
  return { 401: 'UNAUTHENTICATED', 413: 'TOO_LARGE', 429: 'RATE_LIMITED' }[status] ?? 'INTERNAL';
}
