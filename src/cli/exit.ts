import { inspect } from 'node:util';
import { flushOutput } from './output.js';

/** A mistake in the settings is told as a list; anything else is a defect, and keeps its stack. */
export function reportFailure(error: unknown): void {
  const faults = error instanceof Error && 'faults' in error ? (error.faults as string[]) : undefined;
  console.error(faults ? ['Tercet cannot start:', ...faults.map((fault) => `- ${fault}`)].join('\n') : inspect(error));
  process.exitCode = 1;
}

/** A timer or a connection that a team's tool left open must not keep the process, but unwritten output must. */
export async function exit(): Promise<never> {
  await flushOutput();
  process.exit();
}
