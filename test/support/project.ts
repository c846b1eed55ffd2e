import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { atFileEnd } from './clean-up.js';
import { cleanEnv, cliPath, type Env, repoRoot } from './cli.js';
import { tempDir } from './temp-dir.js';
import { until } from './until.js';

/** A team's own folder, with Tercet installed in it. */
export class Project {
  constructor(
    readonly folder: string,
    readonly env: Env = {},
  ) {}

  /** A new one, whose `node_modules` has links to this checkout and to its packages. */
  static linked(files: Record<string, string> = {}, env: Env = {}): Project {
    const folder = tempDir({ 'package.json': '{}', ...files });
    const modules = join(folder, 'node_modules');
    const link = (name: string) => symlinkSync(join(repoRoot, 'node_modules', name), join(modules, name));
    mkdirSync(join(modules, '.bin'), { recursive: true });
    for (const name of readdirSync(join(repoRoot, 'node_modules'))) if (!name.startsWith('.')) link(name);
    for (const name of ['swc', 'mcp-server-filesystem']) link(`.bin/${name}`);
    symlinkSync(repoRoot, join(modules, 'tercet'));
    writeFileSync(join(modules, '.bin/tercet'), `#!/bin/sh\nexec node "${cliPath}" "$@"\n`, { mode: 0o755 });
    return new Project(folder, env);
  }

  /** Resolves with what the script wrote to stdout. If any of its commands fails, it rejects with all the output. */
  async run(script: string): Promise<string> {
    const running = promisify(execFile)('bash', ['--norc', '-euo', 'pipefail', '-c', script], {
      ...this.options,
      timeout: 100_000,
    });
    running.child.stdin!.end();
    const { stdout } = await running.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)));
    return stdout;
  }

  /** Starts a script that goes on until it is stopped, and resolves once it has printed `ready`. */
  async start(script: string, ready: RegExp, timeoutMs?: number) {
    // In a group of its own, so that a signal reaches the program behind npm or npx, as Ctrl-C does.
    const child = spawn('bash', ['--norc', '-euc', script], {
      ...this.options,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const closed = once(child, 'close');
    const started = {
      output: '',
      running: true,
      async stop() {
        if (started.running) process.kill(-child.pid!, 'SIGINT');
        await closed;
      },
    };
    void closed.then(() => (started.running = false));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (started.output += text));
    atFileEnd(() => started.stop());
    await until(() => ready.test(started.output) || !started.running, {
      timeoutMs,
      what: () => `${ready} in:\n${started.output}`,
    });
    if (!started.running) throw new Error(`It ended before it was ready:\n${started.output}`);
    return started;
  }

  private get options() {
    return {
      cwd: this.folder,
      env: cleanEnv({ npm_config_offline: 'true', npm_config_update_notifier: 'false', ...this.env }),
    };
  }
}
