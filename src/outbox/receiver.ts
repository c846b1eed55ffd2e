import type { Delivery, Notice } from './notice.js';

export interface Receiver {
  /** The same in every process, since it is stored. Admins see it, so it holds no secret. */
  name: string;
  types: readonly Notice['type'][];
  /** `urgent` is tried by the process that wrote it, and again every few seconds for as long as it takes. */
  urgent?: boolean;
  /** Before the first try. */
  delayMs?: number;
  receive(delivery: Delivery, signal: AbortSignal): Promise<void>;
}

/** A failure whose message admins may see. Any other is only logged. */
export class DeliveryFailed extends Error {
  constructor(
    message: string,
    readonly advice: { retryAfterMs?: number | undefined; giveUp?: boolean } = {},
  ) {
    super(message);
  }
}

/** Nothing is wrong, but the receiver cannot act yet. */
export class NotYet extends Error {}
