import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Valkey } from '../test/support/fleet/index.js';
import { type Server, until } from '../test/support/index.js';
import type { Host } from './host.js';
import type { Round, Strike } from './plan.js';
import type { Setup } from './setups.js';

const OUTAGE_MS = 1500;
const LONG_PARTITION_MS = 12_000;
const TOOL_WAIT_MS = 2000;

export interface Targets {
  apis: Server[];
  workers: Server[];
  hosts: Map<Server, Host>;
  setup: Setup;
  valkey: Valkey | undefined;
}

/** Strikes only the processes that it is given, and brings each back. */
export class Saboteur {
  readonly done = { kills: 0, freezes: 0, partitions: 0, postgresLosses: 0, queueLosses: 0 };
  private readonly down = new Map<Server, Promise<unknown>>();
  private readonly toolCalls = new EventEmitter<{ call: [pid: number] }>();

  constructor(private readonly targets: Targets) {}

  noticeTool(pid: number): void {
    this.toolCalls.emit('call', pid);
  }

  async play({ strike, kills, outage }: Round): Promise<void> {
    if (outage) await this.takeAway(outage);
    const victim = await this.choose(strike);
    const host = this.targets.hosts.get(victim);
    const stall = () => (host ? this.cutOff(host, strike) : this.freeze(victim, strike.lastsMs));
    const back = kills ? this.kill(victim) : stall();
    this.down.set(
      victim,
      back.finally(() => this.down.delete(victim)),
    );
  }

  /** Resolves once all are back, with the output of any that has exited without being killed. */
  async standDown(): Promise<string[]> {
    await Promise.all(this.down.values());
    const { apis, workers } = this.targets;
    return [...new Set([...apis, ...workers])]
      .filter(({ process }) => !process.running)
      .map(({ output }) => output.slice(-2000));
  }

  private async choose({ at, which, afterMs }: Strike): Promise<Server> {
    const pool = at === 'api' ? this.targets.apis : this.targets.workers;
    const up = () => pool.filter((server) => !this.down.has(server) && server.process.running);
    // One is always left, so that there is work under way to strike at.
    await until(() => up().length > 1, { timeoutMs: 120_000 });
    const pid = at === 'tool' ? await this.nextCaller() : await sleep(afterMs);
    return up().find(({ process }) => process.child.pid === pid) ?? up()[which % up().length]!;
  }

  private async nextCaller(): Promise<unknown> {
    const call = once(this.toolCalls, 'call', { signal: AbortSignal.timeout(TOOL_WAIT_MS) });
    return ((await call.catch(() => [])) as unknown[])[0];
  }

  private async kill(server: Server): Promise<void> {
    this.done.kills += 1;
    await server.kill();
    // Like a supervisor, since a process that starts while Postgres is down exits.
    await until(() =>
      server.start().then(
        () => true,
        () => false,
      ),
    );
  }

  private async freeze(server: Server, ms: number): Promise<void> {
    this.done.freezes += 1;
    server.signal('SIGSTOP');
    await sleep(ms);
    server.signal('SIGCONT');
  }

  /** One in six outlasts the ten seconds that Tercet waits for a reply. */
  private async cutOff(host: Host, { cut, lastsMs, afterMs }: Strike): Promise<void> {
    this.done.partitions += 1;
    host.cutOff(cut);
    await sleep(afterMs % 6 === 0 ? LONG_PARTITION_MS : lastsMs);
    host.reconnect();
  }

  private async takeAway(outage: NonNullable<Round['outage']>): Promise<void> {
    const { setup, valkey } = this.targets;
    await this.nextCaller();
    this.done[outage === 'Postgres' ? 'postgresLosses' : 'queueLosses'] += 1;
    if (outage === 'Postgres') return setup.losePostgres(OUTAGE_MS);
    await valkey?.stop();
    await sleep(OUTAGE_MS);
    await valkey?.start();
  }
}
