import { ConfigError, messageOf } from '../../platform/index.js';

export interface Finding {
  part: string;
  /** A note is worth knowing, and does not fail the command. */
  verdict: 'ok' | 'note' | 'FAIL';
  detail: string;
}

export function check(part: string, trial: Promise<string>, failure: Finding['verdict'] = 'FAIL'): Promise<Finding> {
  return trial.then(
    (detail) => ({ part, verdict: 'ok', detail }),
    (error: unknown) => ({ part, verdict: failure, detail: reasonOf(error) }),
  );
}

export function reasonOf(error: unknown): string {
  return error instanceof ConfigError ? error.faults.join(' ') : messageOf(error);
}
