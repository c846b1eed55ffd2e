import { Injectable } from '@nestjs/common';
import { type Owner, ownerOf } from '../../auth/index.js';
import { Database, FairSlots, lazyReader, Settings } from '../../platform/index.js';
import type { Card, CheckedRule, ContextWithDb, Tool, ToolContext } from '../../tools/index.js';

const FINISHED = new Error('The tool has finished.');

/**
 * Lends tools a connection to Postgres. They get half of the pool, and a quarter more for a tenant that has less than its
 * share, so that slow ones never starve commits, cancels and queries.
 */
@Injectable()
export class ToolConnections {
  private readonly slots: FairSlots;
  private readonly backgroundSlots: FairSlots;

  constructor(
    private readonly database: Database,
    { poolSize }: Settings,
  ) {
    this.slots = new FairSlots(Math.max(1, Math.floor(poolSize / 2)), Math.floor(poolSize / 4));
    this.backgroundSlots = new FairSlots(Math.max(1, Math.floor(poolSize / 6)), Math.floor(poolSize / 10));
  }

  /** A `database` tool's preview may lock the rows that it reads, so its transaction is only rolled back, not read-only. */
  preview(tool: Tool, input: unknown, context: ToolContext): Promise<Card> {
    return this.withDb(tool, context, (own) => tool.preview(input, own), { readOnly: tool.effect !== 'database' });
  }

  ruleFor(tool: Tool, input: unknown, context: ToolContext): Promise<CheckedRule | undefined> {
    return this.withDb(tool, context, (own) => tool.ruleFor(input, own));
  }

  withDbIfRead<T>(tool: Tool, context: ToolContext, work: (context: ToolContext) => Promise<T>): Promise<T> {
    return tool.effect === 'read' ? this.withDb(tool, context, work, { executes: true }) : work(context);
  }

  /** Gives `work` a `db` that changes nothing. It takes a connection only if it is used. */
  async withDb<T>(
    tool: Tool,
    context: ToolContext,
    work: (context: ContextWithDb) => Promise<T>,
    { readOnly = true, executes = false } = {},
  ): Promise<T> {
    const done = new AbortController();
    const options = { readOnly, timeoutMs: tool.timeoutMs };
    const reader = lazyReader(this.database.manager.dataSource, (use) => {
      const [owner, open] = [ownerOf(context.caller), () => this.database.transaction(use, options)];
      return executes ? this.useFor(tool, owner, done.signal, open) : this.use(owner, done.signal, open);
    });
    try {
      return await work({ ...context, db: reader.manager });
    } finally {
      done.abort(FINISHED);
      await reader.close();
    }
  }

  /** A background tool may keep its connection for an hour, so those together get only about half of the slots. */
  useFor<T>(tool: Tool, owner: Owner, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const use = () => this.use(owner, signal, work);
    return tool.runsAs === 'background' ? this.backgroundSlots.run(owner, use, signal) : use();
  }

  /** The signal ends the wait for a slot, not the work. */
  use<T>(owner: Owner, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    return this.slots.run(owner, work, signal);
  }
}
