import { Logger } from '@nestjs/common';
import { messageOf } from '../errors/message-of.js';

/** Does a chore again and again, never twice at once. A spell of failures is logged once, and the chore goes on. */
export class Repeater {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private failing = false;

  constructor(
    private readonly name: string,
    private readonly intervalMs: number,
    private readonly chore: () => Promise<unknown>,
  ) {}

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
      this.failing = false;
    } catch (error) {
      if (!this.failing) new Logger(this.name).warn(`${messageOf(error)} Trying again every ${this.intervalMs} ms.`);
      this.failing = true;
    }
  }
}
