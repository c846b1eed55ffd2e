import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OwnPostgres, Valkey } from '../test/support/fleet/index.js';
import { type Server, until } from '../test/support/index.js';
import type { Round, Strike } from './plan.js';

const OUTAGE_MS = 1500;
const TOOL_WAIT_MS = 2000;

export interface Targets {
  apis: Server[];
  workers: Server[];
  postgres: OwnPostgres;
  valkey: Valkey | undefined;
}

/** Strikes only the processes that it is given, and brings each back. */
export class Saboteur {
  readonly done = { kills: 0, freezes: 0, postgresCrashes: 0, redisCrashes: 0 };
  private readonly down = new Map<Server, Promise<unknown>>();
  private readonly toolCalls = new EventEmitter<{ call: [pid: number] }>();

  constructor(private readonly targets: Targets) {}

  noticeTool(pid: number): void {
    this.toolCalls.emit('call', pid);
  }

  async play({ strike, outage }: Round): Promise<void> {
    if (outage) await this.takeAway(outage);
    const victim = await this.choose(strike);
    const back = strike.freezeMs === undefined ? this.kill(victim) : this.freeze(victim, strike.freezeMs);
    this.down.set(
      victim,
      back.finally(() => this.down.delete(victim)),
    );
  }

  /** Resolves once all are back, with the output of any that has exited without being killed. */
  async standDown(): Promise<string[]> {
    await Promise.all(this.down.values());
    const { apis, workers } = this.targets;
    return [...apis, ...workers].filter(({ process }) => !process.running).map(({ output }) => output.slice(-2000));
  }

  private async choose({ at, which, afterMs }: Strike): Promise<Server> {
    const pool = at === 'api' ? this.targets.apis : this.targets.workers;
    const up = () => pool.filter((server) => !this.down.has(server) && server.process.running);
    // One is always left, so that there is work under way to strike at.
    await until(() => up().length > 1);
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

  private async takeAway(outage: NonNullable<Round['outage']>): Promise<void> {
    const { postgres, valkey } = this.targets;
    await this.nextCaller();
    this.done[outage === 'Postgres' ? 'postgresCrashes' : 'redisCrashes'] += 1;
    await (outage === 'Postgres' ? postgres.crash() : valkey?.stop());
    await sleep(OUTAGE_MS);
    await (outage === 'Postgres' ? postgres : valkey)?.start();
  }
}
