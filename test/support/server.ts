import type { ScriptedModel } from '../../src/testing/scripted-model.js';
import { type CliOptions, CliProcess } from './cli.js';
import { createDatabase } from './database.js';
import { tempDir } from './temp-dir.js';
import { JWT_SECRET } from './token.js';
import { until } from './until.js';
import { User, type UserOptions } from './user.js';

export interface ServerOptions extends CliOptions {
  role?: 'all' | 'api' | 'worker';
  /** By default a new database. Null for the private Postgres under `cwd`. */
  databaseUrl?: string | null;
  /** Without one, it is the demo model. */
  model?: ScriptedModel;
  /** Local mode instead of JWTs. */
  local?: boolean;
}

/** `tercet serve` on a free port, with JWTs on and the rate limit off. Resolves when it is ready. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const databaseUrl = options.databaseUrl === undefined ? (await createDatabase()).url : options.databaseUrl;
  const server = new Server({ ...options, cwd: options.cwd ?? tempDir(), databaseUrl });
  await server.start();
  return server;
}

export class Server {
  port = 0;
  private readonly lives: CliProcess[] = [];

  constructor(readonly options: ServerOptions) {}

  get url(): string {
    return `http://${this.options.env?.HOST ?? '127.0.0.1'}:${this.port}`;
  }

  get process(): CliProcess {
    return this.lives.at(-1)!;
  }

  /** All that it has printed, before a restart too. */
  get output(): string {
    return this.lives.map(({ stdout, stderr }) => stdout + stderr).join('');
  }

  get logs() {
    return this.lives.flatMap(logsOf);
  }

  /** A user whom nobody has seen before, unless `userId` says who. */
  user(options?: UserOptions): User {
    return new User(this, options);
  }

  /** After a stop, it comes back on the same port, database and folder, with these changes. */
  async start(changes: ServerOptions = {}): Promise<void> {
    Object.assign(this.options, changes, { env: { ...this.options.env, ...changes.env } });
    const { role = 'all', databaseUrl, model, local, env, config, cwd, cli, launcher } = this.options;
    const life = new CliProcess(['serve', '--role', role], {
      config,
      cwd,
      cli,
      launcher,
      env: {
        PORT: String(this.port),
        DATABASE_URL: databaseUrl ?? undefined,
        TERCET_JWT_SECRET: local ? undefined : JWT_SECRET,
        TERCET_RUNS_PER_MINUTE: '0',
        ...(model?.env ?? { TERCET_MODEL: 'demo' }),
        ...env,
      },
    });
    this.lives.push(life);
    const ready = () => logsOf(life).find(({ msg }) => msg === 'Tercet is ready.');
    await until(() => ready() ?? !life.running, { what: () => `the server to start:\n${this.output}` });
    if (!ready()) throw new Error(`The server exited with ${await life.exited}:\n${life.stdout}${life.stderr}`);
    this.port = ready().port;
  }

  /** SIGTERM. Resolves with the exit code. */
  stop(): Promise<number | null> {
    return this.process.end('SIGTERM');
  }

  async kill(): Promise<void> {
    await this.process.end('SIGKILL');
  }

  /** For SIGSTOP and SIGCONT. */
  signal(name: NodeJS.Signals): void {
    this.process.child.kill(name);
  }

  async restart(changes?: ServerOptions): Promise<void> {
    await this.stop();
    await this.start(changes);
  }
}

function logsOf({ stdout }: CliProcess) {
  const wholeLines = stdout.split('\n').slice(0, -1);
  return wholeLines.filter((line) => line.startsWith('{"level"')).map((line) => JSON.parse(line));
}
