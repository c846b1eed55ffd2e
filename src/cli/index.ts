import { exit, reportFailure } from './exit.js';
import { program } from './program.js';

/** Runs a command and ends the process, with the command's own `process.exitCode` unless it threw. */
export async function main(argv: string[]): Promise<void> {
  // The flag is the spelling that scripts written for LOCAL-CLI use.
  await program.parseAsync(argv[2] === '--eval' ? argv.with(2, 'eval') : argv).catch(reportFailure);
  await exit();
}
