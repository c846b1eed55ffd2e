import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { Settings } from '../../platform/index.js';

/** Keeps `database` tools to half of the pool, so that slow ones never starve commits, cancels and queries. */
@Injectable()
export class TransactionSlots {
  private readonly limit: LimitFunction;

  constructor({ poolSize }: Settings) {
    this.limit = pLimit(Math.max(1, Math.floor(poolSize / 2)));
  }

  /** The signal ends the wait for a slot, not the work. */
  use<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = () => reject(signal.reason);
      signal.addEventListener('abort', giveUp);
      void this.limit(async () => {
        signal.removeEventListener('abort', giveUp);
        if (!signal.aborted) await work().then(resolve, reject);
      });
    });
  }
}
