import type { Card } from './card.js';

const BRAND = Symbol.for('tercet.ToolError');

/** "This did not happen." The message goes to the model and may be shown to the user. */
export class ToolError extends Error {
  override readonly name = 'ToolError';
  /** Shown in place of the error card. */
  card?: Card;

  static {
    Object.defineProperty(this.prototype, BRAND, { value: true });
  }

  // A config file may import another copy of this package than the one that runs it.
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (this !== ToolError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** A tool ran out of time or gave an unusable result. The message is safe to show; the effect may have happened. */
export class ToolFault extends Error {
  override readonly name = 'ToolFault';
}
