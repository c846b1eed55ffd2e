import { messageOf } from '../errors/message-of.js';
import { FailureLog } from '../logs/failure-log.js';

/** Does a chore again and again, never twice at once. A spell of failures is logged at intervals, and the chore goes on. */
export class Repeater {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private readonly log: FailureLog;

  constructor(
    name: string,
    private readonly intervalMs: number,
    private readonly chore: () => Promise<unknown>,
  ) {
    this.log = new FailureLog(name);
  }

  /** The first round is at once. */
  start(): void {
    this.timer ??= setInterval(() => this.now(), this.intervalMs).unref();
    this.now();
  }

  now(): void {
    if (this.timer) this.running ??= this.round().finally(() => (this.running = undefined));
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.timer = undefined;
    await this.running;
  }

  private async round(): Promise<void> {
    try {
      await this.chore();
      this.log.recovered();
    } catch (error) {
      this.log.failed(`${messageOf(error)} Trying again every ${this.intervalMs} ms.`);
    }
  }
}
