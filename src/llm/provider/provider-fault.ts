export type FaultKind =
  /** Worth another try. */
  | 'passing'
  | 'unreachable'
  | 'silence'
  /** The reply held neither an answer nor a call. */
  | 'empty'
  /** The same request would fail again. */
  | 'lasting'
  | 'refused'
  | 'filtered'
  | 'context'
  | 'key'
  | 'model'
  | 'address';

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

  get mayPass(): boolean {
    return ['passing', 'unreachable', 'silence', 'empty'].includes(this.kind);
  }
}
