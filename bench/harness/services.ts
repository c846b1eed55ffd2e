import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { Child } from './child.ts';

export const benchFolder = join(import.meta.dirname, '..');

interface Postgres {
  url: string;
  close(): Promise<void>;
}

/** What all contenders share: one Postgres, one model, and a folder that is removed at the end. */
export class Services {
  // Not the system's temporary folder, which may be in memory, where fsync costs nothing.
  readonly folder = mkdtempSync(join(scratchFolder(), 'run-'));
  modelUrl = '';
  postgresVersion = '';
  #postgres: Promise<Postgres> | undefined;
  #databases = 0;

  async start(): Promise<void> {
    const built = new URL('../../dist/platform/private-postgres/index.js', import.meta.url).href;
    const module = (await import(built)) as { openPrivatePostgres(dataDir: string): Promise<Postgres> };
    this.#postgres = module.openPrivatePostgres(join(this.folder, 'data'));
    const [row] = await this.#administer<{ version: string; durable: boolean }>(`
      SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
        current_setting('fsync') = 'on' AND current_setting('synchronous_commit') = 'on' AS durable`);
    if (!row?.durable) throw new Error('Postgres does not wait for the disk, so its figures would mean nothing.');
    this.postgresVersion = row.version;
    this.modelUrl = (await Child.node([join(benchFolder, 'servers/model.ts')], { cwd: this.folder })).url;
  }

  /** Dropping it forces a checkpoint, so no contender pays for writing out another's pages. */
  async createDatabase(): Promise<{ url: string; drop(): Promise<unknown> }> {
    const name = `bench_${(this.#databases += 1)}`;
    await this.#administer(`CREATE DATABASE ${name}`);
    const url = new URL((await this.#postgres)?.url ?? '');
    url.pathname = name;
    return { url: url.href, drop: () => this.#administer(`DROP DATABASE ${name} WITH (FORCE)`) };
  }

  /** With Valkey's default settings. */
  async startValkey(): Promise<Child> {
    const port = await freePort();
    const cwd = mkdtempSync(join(this.folder, 'valkey-'));
    const valkey = new Child('valkey-server', ['--bind', '127.0.0.1', '--port', String(port)], { cwd });
    await valkey.waitForLine(/Ready to accept connections/);
    valkey.url = `redis://127.0.0.1:${port}`;
    return valkey;
  }

  async stop(): Promise<void> {
    await Promise.all([...Child.running].map((child) => child.stop()));
    await (await this.#postgres?.catch(() => undefined))?.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  async #administer<Row>(text: string): Promise<Row[]> {
    return query((await this.#postgres)?.url ?? '', text);
  }
}

/** On a connection of its own, whose statistics Postgres has counted by the time that it has closed. */
export async function query<Row>(url: string, text: string, values?: unknown[]): Promise<Row[]> {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows as Row[];
}

function scratchFolder(): string {
  const folder = join(benchFolder, '.scratch');
  mkdirSync(folder, { recursive: true });
  return folder;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
