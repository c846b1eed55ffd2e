/** Stops the start. Each fault names a setting and says what to do; the CLI prints them without a stack. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';

  constructor(readonly faults: string[]) {
    super(faults.join('\n'));
  }
}
