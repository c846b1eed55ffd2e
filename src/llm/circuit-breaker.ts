/** Requests in a row, each with all its retries. */
const FAILURES_TO_OPEN = 5;

/** Knows whether a model has kept failing, so that each run need not wait out its retries. */
export class CircuitBreaker {
  private failures = 0;
  private openUntil = 0;

  constructor(private readonly cooldownMs: number) {}

  /** Once the time is over, it is closed for one caller, whose request shows whether the model is back. */
  isOpen(): boolean {
    const now = Date.now();
    if (this.failures < FAILURES_TO_OPEN) return false;
    if (now < this.openUntil) return true;
    this.openUntil = now + this.cooldownMs;
    return false;
  }

  /** True if this failure opened it. */
  record(failed: boolean): boolean {
    this.failures = failed ? this.failures + 1 : 0;
    if (this.failures >= FAILURES_TO_OPEN) this.openUntil = Date.now() + this.cooldownMs;
    return this.failures === FAILURES_TO_OPEN;
  }
}
