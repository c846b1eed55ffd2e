import { EvalOutput, evaluatePrompt } from '../eval/index.js';
import { loadDotEnv } from '../platform/config/index.js';
import { claimStdout } from './output.js';
import { stopSignal } from './stop-signal.js';

export async function evaluate(): Promise<void> {
  const signal = stopSignal({ onClosedPipe: true });
  const output = new EvalOutput(claimStdout());
  process.on('unhandledRejection', (reason) => console.error(reason));
  // For a tool that crashes the process or calls process.exit: the reader still gets its `end`.
  process.on('exit', () => {
    output.fail({ code: 'INTERNAL', message: 'The process exited before the run ended. See stderr.' });
    process.exitCode = output.succeeded ? 0 : 1;
  });

  loadDotEnv();
  await evaluatePrompt({ stdin: process.stdin, output, env: process.env, signal });
}
