import { spawn } from 'node:child_process';

const KEPT_CHARS = 1_000_000;

export interface ProgramResult {
  succeeded: boolean;
  stdout: string;
  stderr: string;
}

/** Runs a program with no shell. Resolves to nothing if it is not installed; an abort kills it and rejects. */
export function runProgram(
  [program = '', ...args]: string[],
  signal?: AbortSignal,
): Promise<ProgramResult | undefined> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], signal, killSignal: 'SIGKILL' });
    const output = { stdout: '', stderr: '' };
    child.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') resolve(undefined);
      else reject(signal?.aborted ? signal.reason : error);
    });
    child.on('close', (code) => resolve({ succeeded: code === 0, ...output }));
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        output[name] = (output[name] + text).slice(-KEPT_CHARS);
      });
    }
  });
}
