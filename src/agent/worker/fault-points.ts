import { Injectable } from '@nestjs/common';

export type FaultPoint = 'before-commit' | 'after-commit' | 'after-tool';

/**
 * The moments at which a crash matters, where a test can stop the process. The run waits there for the listener. One that
 * throws a `DatabaseFault` makes the worker drop the run, with the same result for the run as a crash.
 */
@Injectable()
export class FaultPoints {
  listener: ((point: FaultPoint, runId: string) => Promise<void> | void) | undefined;
}
