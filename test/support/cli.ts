import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { atFileEnd } from './clean-up.js';
import { tempDir } from './temp-dir.js';

export const repoRoot = fileURLToPath(new URL('../..', import.meta.url));
export const cliPath = join(repoRoot, 'dist/cli.js');

/** Undefined takes a variable out. */
export type Env = Record<string, string | undefined>;

export interface CliOptions {
  env?: Env;
  /** The source of a `tercet.config.mjs`, which may import `tercet`; or the path of one, from the repository's root. */
  config?: string;
  /** By default a new, empty folder. */
  cwd?: string;
  /** The `cli.js` of another build. */
  cli?: string;
  /** A command that Node is started through, and that becomes it. */
  launcher?: string[];
}

/** Of the user's environment, only what programs need in order to run. */
export function cleanEnv(env: Env = {}): Env {
  const { PATH, HOME, TMPDIR, NODE_V8_COVERAGE } = process.env;
  return { PATH, HOME, TMPDIR, NODE_V8_COVERAGE, ...env };
}

/** The built `tercet` command in a process of its own, killed at the latest when the test file ends. */
export class CliProcess {
  stdout = '';
  stderr = '';
  readonly child: ChildProcess;
  /** The exit code, or null after a signal. */
  readonly exited: Promise<number | null>;

  constructor(args: string[], { env, config, cwd = tempDir(), cli = cliPath, launcher = [] }: CliOptions = {}) {
    const [program, ...before] = [...launcher, process.execPath];
    this.child = spawn(
      program,
      [...before, '--import', new URL('exit-with-parent.js', import.meta.url).href, cli, ...args],
      {
        cwd,
        env: cleanEnv({ TERCET_CONFIG: config && configPath(config), ...env }),
        stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
      },
    );
    this.child.stdout!.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr!.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.child.stdin!.on('error', () => undefined);
    // A program that it started may hold its output open after it has been killed.
    const killed = new Promise<null>((done) => this.child.on('exit', (code) => code === null && done(null)));
    this.exited = Promise.race([killed, once(this.child, 'close').then(([code]) => code)]);
    atFileEnd(() => this.end('SIGKILL'));
  }

  get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  end(signal: NodeJS.Signals): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

export async function runCli(
  args: string[],
  { stdin = '', ...options }: CliOptions & { stdin?: string | Buffer } = {},
) {
  const cli = new CliProcess(args, options);
  cli.child.stdin!.end(stdin);
  return { code: await cli.exited, stdout: cli.stdout, stderr: cli.stderr };
}

function configPath(config: string): string {
  if (!config.includes('export default')) return resolve(repoRoot, config);
  const project = tempDir({ 'app/tercet.config.mjs': config });
  symlinkSync(join(repoRoot, 'node_modules'), join(project, 'node_modules'));
  mkdirSync(join(project, 'app/node_modules'));
  symlinkSync(repoRoot, join(project, 'app/node_modules/tercet'));
  return join(project, 'app/tercet.config.mjs');
}
