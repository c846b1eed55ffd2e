import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { afterAll, afterEach, beforeAll, describe } from '@jest/globals';
import { ScriptedModel } from '../../../src/testing/scripted-model.js';
import { play } from '../../../src/testing/scripted-model/turn.js';
import { atFileEnd } from '../clean-up.js';
import type { Env } from '../cli.js';
import { createDatabase, type TestDatabase } from '../database.js';
import { checkInvariants } from '../invariants.js';
import { needs } from '../needs.js';
import { Server, type ServerOptions } from '../server.js';
import { tempDir } from '../temp-dir.js';
import type { User } from '../user.js';
import { Outside } from './outside.js';
import { Valkey } from './valkey.js';

export type QueueKind = 'Postgres' | 'Valkey' | 'Redis';
export type ToolName = 'look_up' | 'write_row' | 'send_mail' | 'charge';

/** Short, since tests wait for it to run out. A loaded machine must still be able to keep it. */
export const LEASE_MS = 1500;
export const ANSWER = 'It is all settled.';

export const RELAYED = 'The other agent has answered.';

export const newKey = (): string => randomUUID();

/** A call with such a key needs a manager's approval. */
export const managedKey = (): string => `managed-${randomUUID()}`;

/** Processes that share a database, a queue, a model and the tools of `fixtures/effects.config.mjs`. */
export class Fleet {
  model!: ScriptedModel;
  outside!: Outside;
  database!: TestDatabase;
  valkey: Valkey | undefined;
  /** The wait before each chunk of the model's replies to `use`. */
  paceMs = 0;
  readonly servers: Server[] = [];
  private cwd!: string;

  constructor(
    readonly queue: QueueKind,
    private readonly env: Env = {},
  ) {}

  readonly sql: TestDatabase['sql'] = (text, values) => this.database.sql(text, values);

  /** Everything but Tercet itself. */
  async open(database?: TestDatabase): Promise<this> {
    this.cwd = tempDir();
    this.database = database ?? (await createDatabase());
    // With no unique key, so that a second effect would show.
    await this.sql('CREATE TABLE effect (key text NOT NULL)');
    this.outside = await Outside.start();
    if (this.queue !== 'Postgres') this.valkey = await Valkey.create(`${this.queue.toLowerCase()}-server`);
    this.model = await ScriptedModel.start();
    atFileEnd(() => this.model.stop());
    this.model.when(/^use /, async (request) => {
      const [, name = '', key] = request.text.split(' ');
      const answer = { text: ANSWER.split(/(?= )/) };
      const reply = await play({ calls: [{ name, args: { key } }], answer }, request);
      return typeof reply === 'object' ? { ...reply, paceMs: this.paceMs } : reply;
    });
    this.model.when(/^ask /, async (request) => {
      const [, agent, tasks = ''] = /^ask (\w+): (.*)/s.exec(request.text) ?? [];
      const calls = tasks.split(' & ').map((task) => ({ name: `ask_${agent}`, args: { task } }));
      const reply = await play({ calls, answer: { text: RELAYED.split(/(?= )/) } }, request);
      return typeof reply === 'object' ? { ...reply, paceMs: this.paceMs } : reply;
    });
    return this;
  }

  async start(
    role: ServerOptions['role'],
    env: Env = {},
    databaseUrl = this.database.url,
    launcher?: string[],
  ): Promise<Server> {
    const shared = { OUTSIDE_URL: this.outside.url, REDIS_URL: this.valkey?.url, TERCET_LEASE_MS: String(LEASE_MS) };
    const config = 'test/fixtures/effects.config.mjs';
    const { model, cwd } = this;
    const server = new Server({
      role,
      databaseUrl,
      model,
      cwd,
      config,
      launcher,
      env: { ...shared, ...this.env, ...env },
    });
    this.servers.push(server);
    await server.start();
    return server;
  }

  async killAll(): Promise<void> {
    await Promise.all(this.servers.splice(0).map((server) => server.kill()));
  }

  /** How often it really happened: committed rows for the `database` tool, and calls received for the others. */
  async effects(tool: ToolName, key: string): Promise<number> {
    if (tool !== 'write_row') return this.outside.visitsFor(key).length;
    return (await this.sql('SELECT FROM effect WHERE key = $1', [key])).length;
  }

  /** The results of calls that the model had before it when it last wrote for this key. */
  toldModel(key: string): unknown[] | undefined {
    return this.model
      .requestsFor(key)
      .at(-1)
      ?.results.map(({ result }) => result);
  }
}

/** The message that makes a fleet's model call the tool once, and then answer. */
export const use = (tool: ToolName, key: string): string => `use ${tool} ${key}`;

/** The message that makes a fleet's model hand these tasks to an agent in one reply, and then answer. */
export const ask = (agent: string, ...tasks: string[]): string => `ask ${agent}: ${tasks.join(' & ')}`;

export async function sendAndApprove(user: User, tool: ToolName, key: string) {
  const run = await user.sendUntilPaused(use(tool, key));
  await user.approve(run);
  return run;
}

/** What the process keeps in memory after a full collection. */
export async function liveBytes({ process: { child } }: Server): Promise<number> {
  child.send('measure');
  return (await once(child, 'message'))[0].liveBytes;
}

export function onEachQueue(tests: (queue: QueueKind) => void): void {
  describe('with the queue in Postgres', () => {
    tests('Postgres');
  });
  needs('valkey-server').describe('with the queue in Valkey', () => {
    tests('Valkey');
  });
}

/** A fleet with no process yet, for the tests of a `describe`. */
export function useFleet(queue: QueueKind, env?: Env, database?: () => Promise<TestDatabase>): Fleet {
  const fleet = new Fleet(queue, env);
  beforeAll(async () => fleet.open(await database?.()));
  afterEach(() => checkInvariants(fleet));
  afterAll(() => fleet.killAll());
  return fleet;
}
