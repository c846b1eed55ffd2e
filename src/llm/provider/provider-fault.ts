export type FaultKind =
  /** Worth another try. */
  | 'passing'
  | 'unreachable'
  | 'silence'
  /** The same request would fail again. */
  | 'lasting'
  | 'refused'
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
    return this.kind === 'passing' || this.kind === 'unreachable' || this.kind === 'silence';
  }
}
