const BRAND = Symbol.for('tercet.Refusal');

/** Thrown by `beforeRun` or an agent's function to refuse a message. The caller gets FORBIDDEN, with these words. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  static {
    Object.defineProperty(this.prototype, BRAND, { value: true });
  }
}

/** A config file may import another copy of this package than the one that runs it. */
export function isRefusal(error: unknown): error is Refusal {
  return typeof error === 'object' && error !== null && BRAND in error;
}
