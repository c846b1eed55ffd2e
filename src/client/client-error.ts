/** The server's refusal, with its code, or `NETWORK` when no answer came. */
export class TercetClientError extends Error {
  override readonly name = 'TercetClientError';
  /** Set with `RATE_LIMITED`. */
  readonly retryAfterSeconds: number | undefined;

  constructor(
    readonly code: string,
    message: string,
    options: ErrorOptions & { retryAfterSeconds?: number } = {},
  ) {
    super(message, options);
    this.retryAfterSeconds = options.retryAfterSeconds;
  }
}

export interface GraphqlError {
  message: string;
  extensions?: { code?: unknown; retryAfterSeconds?: unknown };
}

export function fromGraphql({ message, extensions: { code, retryAfterSeconds } = {} }: GraphqlError) {
  return new TercetClientError(typeof code === 'string' ? code : 'INTERNAL', message, {
    retryAfterSeconds: typeof retryAfterSeconds === 'number' ? retryAfterSeconds : undefined,
  });
}

export function unreachable(url: string, cause?: unknown): TercetClientError {
  return new TercetClientError('NETWORK', `Tercet did not answer at ${url}.`, { cause });
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof TercetClientError && codes.includes(error.code);
}

/** Whether the same request may succeed in a moment. */
export function isRetryable(error: unknown): boolean {
  return hasCode(error, 'NETWORK', 'UNAVAILABLE');
}
