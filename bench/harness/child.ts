import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Question, Usage } from './probe.ts';

const START_MS = 60_000;
const PROBE = ['--expose-gc', '--import', new URL('probe.ts', import.meta.url).href];

export type Env = Record<string, string | undefined>;

/** A program that the benchmark started. It gets none of the user's environment, and so none of their keys. */
export class Child {
  static readonly running = new Set<Child>();

  url = '';
  /** The end of what it has printed. */
  output = '';
  readonly #process: ChildProcess;
  readonly #exited: Promise<unknown>;

  /** Resolves once it has logged its port. */
  static async node(args: string[], options: { cwd: string; env?: Env; probe?: boolean }): Promise<Child> {
    const { probe = true } = options;
    const child = new Child(process.execPath, probe ? [...PROBE, ...args] : args, { ...options, ipc: probe });
    const line = await child.waitForLine(/is ready\./);
    child.url = `http://127.0.0.1:${(JSON.parse(line) as { port: number }).port}`;
    return child;
  }

  constructor(program: string, args: string[], { cwd, env, ipc }: { cwd: string; env?: Env; ipc?: boolean }) {
    const stdio: StdioOptions = ipc ? ['ignore', 'pipe', 'pipe', 'ipc'] : ['ignore', 'pipe', 'pipe'];
    this.#process = spawn(program, args, { cwd, env: { PATH: process.env.PATH, ...env }, stdio });
    const keep = (text: unknown) => void (this.output = (this.output + String(text)).slice(-3000));
    this.#process.stdout?.on('data', keep);
    this.#process.stderr?.on('data', keep);
    this.#exited = once(this.#process, 'close')
      .catch(keep)
      .finally(() => Child.running.delete(this));
    Child.running.add(this);
  }

  async waitForLine(pattern: RegExp): Promise<string> {
    const { stdout, spawnargs } = this.#process;
    const deadline = setTimeout(() => this.#process.kill('SIGKILL'), START_MS);
    const found = Promise.withResolvers<string>();
    if (stdout) createInterface(stdout).on('line', (line) => pattern.test(line) && found.resolve(line));
    const line = await Promise.race([found.promise, this.#exited]).finally(() => clearTimeout(deadline));
    if (typeof line !== 'string') throw new Error(`${spawnargs.join(' ')} did not start:\n${this.output}`);
    return line;
  }

  async ask(question: Question): Promise<Usage> {
    this.#process.send(question);
    const [usage] = (await once(this.#process, 'message', { signal: AbortSignal.timeout(START_MS) })) as [Usage];
    return usage;
  }

  get pid(): number | undefined {
    return this.#process.pid;
  }

  signal(name: NodeJS.Signals): void {
    this.#process.kill(name);
  }

  async stop(): Promise<void> {
    this.#process.kill('SIGTERM');
    const deadline = setTimeout(() => this.#process.kill('SIGKILL'), 10_000);
    await this.#exited;
    clearTimeout(deadline);
  }
}
