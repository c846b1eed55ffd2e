import { exit, reportFailure } from './exit.js';
import { program } from './program.js';

/** Runs a command and ends the process, with the command's own `process.exitCode` unless it threw. */
export async function main(argv: string[]): Promise<void> {
  await program.parseAsync(argv).catch(reportFailure);
  await exit();
}
