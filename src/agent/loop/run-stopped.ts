import type { RunFailure } from '../../sessions/index.js';

/** Fails the run from inside a step. */
export class RunStopped extends Error {
  constructor(
    readonly code: RunFailure['code'],
    message: string,
  ) {
    super(message);
  }
}

export function outOfTime(limitMs: number): RunStopped {
  return new RunStopped(
    'LIMIT_REACHED',
    `The run has worked for ${limitMs} ms, which is its limit (limits.runWorkingMs).`,
  );
}
