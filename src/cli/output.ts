import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const write = process.stdout.write.bind(process.stdout);

/**
 * Keeps stdout for the command's own result: what a team's config or tool prints there goes to stderr instead.
 * Returns the one way left to write to it.
 */
export function claimStdout(): (text: string) => void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return (text) => void write(text);
}

/** Resolves once all that was written has left the process, or the reader has gone. */
export async function flushOutput(): Promise<void> {
  await Promise.all([new Promise((done) => write('', done)), new Promise((done) => process.stderr.write('', done))]);
}

export function save(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
