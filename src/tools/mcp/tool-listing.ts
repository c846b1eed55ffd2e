import { isDeepStrictEqual } from 'node:util';
import type { Tool as McpTool } from '@modelcontextprotocol/client';
import { within } from '../../platform/index.js';
import { ToolError } from '../tool-error.js';
import type { McpConnection } from './mcp-connection.js';

/** How long a start, or a run, waits for a server's first list. */
const FIRST_WAIT_MS = 5000;
/** How long a call that needs one of the server's tools waits for them. */
const CONNECTING_MS = 120_000;
const FRESH_MS = 300_000;
/** Changes come in bursts, and some servers announce one each time that they are asked. */
const SETTLE_MS = 200;
const FIRST_RETRY_MS = 500;
/** Approved calls may be waiting. */
const CONNECTING_RETRY_MS = 4000;
const LONGEST_RETRY_MS = 30_000;

export interface ListingOptions {
  /** Whether it tries again and reads again by itself. Otherwise that waits for `refresh`. */
  background: boolean;
  onListed?(tools: McpTool[], after: { changed: boolean; recovered: boolean }): void;
  onFailed(error: unknown, retryMs: number): void;
}

/** Keeps the list of a connection's tools up to date. The last one stays while the server is down. */
export class ToolListing {
  /** The same array for as long as nothing has changed. */
  tools: McpTool[] | undefined;
  /** Why the last try failed, if it did. */
  failure: unknown;
  private readonly createdAt = Date.now();
  private reading: { done: Promise<void>; since: number } | undefined;
  private dueAt = 0;
  private timer: NodeJS.Timeout | undefined;
  private failures = 0;
  private stopped = false;

  constructor(
    readonly connection: McpConnection,
    private readonly options: ListingOptions,
  ) {
    connection.onStale = () => this.schedule(SETTLE_MS, true);
  }

  /** A refusal is an answer, which waiting would not change. */
  get isConnecting(): boolean {
    return !this.tools && !(this.failure instanceof ToolError) && Date.now() < this.createdAt + CONNECTING_MS;
  }

  /** Reads the list if that is due. It waits only if there is none yet, and not for long. */
  async refresh(): Promise<void> {
    if (!this.reading && !this.stopped && Date.now() >= this.dueAt) {
      this.reading = { done: this.read().finally(() => (this.reading = undefined)), since: Date.now() };
    }
    if (this.tools || !this.reading) return;
    await within(Math.max(this.reading.since + FIRST_WAIT_MS - Date.now(), 0), this.reading.done);
  }

  async close(options?: { now: boolean }): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.connection.close(options);
  }

  private async read(): Promise<void> {
    this.dueAt = Infinity;
    try {
      const tools = await this.connection.listTools();
      const after = { changed: !isDeepStrictEqual(tools, this.tools), recovered: !this.tools || this.failures > 0 };
      if (after.changed) this.tools = tools;
      [this.failures, this.failure] = [0, undefined];
      this.options.onListed?.(tools, after);
      this.schedule(FRESH_MS);
    } catch (error) {
      [this.failure, this.dueAt] = [error, Infinity];
      const longestMs = this.isConnecting ? CONNECTING_RETRY_MS : LONGEST_RETRY_MS;
      const retryMs = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, longestMs);
      this.schedule(retryMs);
      if (!this.stopped) this.options.onFailed(error, retryMs);
    }
  }

  private schedule(delayMs: number, byItself = this.options.background): void {
    this.dueAt = Math.min(this.dueAt, Date.now() + delayMs);
    if (!byItself || this.stopped) return;
    clearTimeout(this.timer);
    const readNow = () => {
      this.dueAt = 0;
      void this.refresh();
    };
    this.timer = setTimeout(readNow, Math.max(this.dueAt - Date.now(), 0)).unref();
  }
}
