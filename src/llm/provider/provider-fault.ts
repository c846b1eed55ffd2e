/** Another try may succeed. */
const RETRYABLE = [
  'retryable',
  'unreachable',
  /** A timeout: for the first token, or between two. */
  'slow',
  'silence',
  /** The reply held neither an answer nor a call. */
  'empty',
] as const;

export type FaultKind =
  | (typeof RETRYABLE)[number]
  /** The provider will not take what this request holds: for no reason that we know, by its filter, or for its size. */
  | 'refused'
  | 'filtered'
  | 'size'
  /** The request is larger than the model's window. */
  | 'context'
  /** A setting is wrong. `route`: the server has no such path. `address`: it is no model server, or not for this API. */
  | 'key'
  | 'model'
  | 'route'
  | 'address'
  | 'settings'
  /** Any other failure that would come again, such as a spent quota. */
  | 'lasting';

/** One try at one endpoint has failed. */
export class ProviderFault extends Error {
  override readonly name = 'ProviderFault';

  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }

  /** Whether it says something about the provider, and not only about this request. */
  get isOutage(): boolean {
    return this.isRetryable && this.kind !== 'empty';
  }

  get isRetryable(): boolean {
    return RETRYABLE.some((kind) => kind === this.kind);
  }
}
