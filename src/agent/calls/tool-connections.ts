import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { Database, Settings } from '../../platform/index.js';
import type { Card, Tool, ToolContext } from '../../tools/index.js';

/** Keeps `database` tools to half of the pool, so that slow ones never starve commits, cancels and queries. */
@Injectable()
export class ToolConnections {
  private readonly limit: LimitFunction;

  constructor(
    private readonly database: Database,
    { poolSize }: Settings,
  ) {
    this.limit = pLimit(Math.max(1, Math.floor(poolSize / 2)));
  }

  /** A preview to ask the user about. No transaction is open yet, so a `database` tool reads through the pool. */
  preview(tool: Tool, input: unknown, context: ToolContext): Promise<Card> {
    return tool.preview(input, tool.effect === 'database' ? { ...context, db: this.database.manager } : context);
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
