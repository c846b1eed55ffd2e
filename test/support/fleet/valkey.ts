import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { atFileEnd } from '../clean-up.js';
import { freePort } from '../free-port.js';
import { tempDir } from '../temp-dir.js';
import { until } from '../until.js';

/** A Valkey, or a Redis, on loopback that saves nothing, so it comes back from a stop empty. */
export class Valkey {
  private child: ChildProcess | undefined;

  private constructor(
    private readonly program: string,
    readonly port: number,
  ) {}

  static async create(program = 'valkey-server'): Promise<Valkey> {
    const valkey = new Valkey(program, await freePort());
    atFileEnd(() => valkey.stop());
    await valkey.start();
    return valkey;
  }

  get url(): string {
    return `redis://127.0.0.1:${this.port}`;
  }

  async start(): Promise<void> {
    const options = ['--bind', '127.0.0.1', '--port', String(this.port), '--save', '', '--dir', tempDir()];
    // The chaos run's network namespaces reach loopback from addresses of their own.
    options.push('--protected-mode', 'no');
    const child = (this.child = spawn(this.program, options, { stdio: ['ignore', 'pipe', 'ignore'] }));
    let log = '';
    child.stdout.on('data', (data) => (log += String(data)));
    await until(() => log.includes('Ready to accept'), { what: () => `Valkey to start:\n${log}` });
  }

  async stop(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }

  async call(command: string, ...args: string[]): Promise<unknown> {
    const redis = new Redis(this.url);
    return redis.call(command, ...args).finally(() => redis.disconnect());
  }
}
