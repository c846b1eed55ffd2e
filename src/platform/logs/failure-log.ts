import { Logger } from '@nestjs/common';

const REPEAT_MS = 30_000;

/** Logs a failure that goes on: at once, and then at intervals, so that it is in whatever part of the log is read. */
export class FailureLog {
  private loggedAt: number | undefined;

  constructor(private readonly context: string) {}

  failed(message: string): void {
    if (this.loggedAt !== undefined && Date.now() - this.loggedAt < REPEAT_MS) return;
    this.loggedAt = Date.now();
    new Logger(this.context).warn(message);
  }

  /** Whether it had been failing. */
  recovered(): boolean {
    const wasFailing = this.loggedAt !== undefined;
    this.loggedAt = undefined;
    return wasFailing;
  }
}
