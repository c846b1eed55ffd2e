import { Injectable } from '@nestjs/common';
import { DedicatedConnection, Repeater, Settings, Wakeups } from '../../platform/index.js';
import { type LeasedRun, RunLost } from './leased-run.js';
import { renewLeases } from './leases.js';

const BEATS_PER_LEASE = 5;

/** Keeps the leases of the runs that this worker holds, and stops the work on one that it has lost. */
@Injectable()
export class Heartbeat {
  private readonly leased = new Map<string, LeasedRun>();
  private readonly connection: DedicatedConnection;
  private readonly repeater: Repeater;

  constructor(
    private readonly settings: Settings,
    wakeups: Wakeups,
  ) {
    this.connection = new DedicatedConnection(settings, 'tercet heartbeat');
    this.repeater = new Repeater(Heartbeat.name, settings.leaseMs / BEATS_PER_LEASE, () => this.beat());
    wakeups.on('wake', (id) => this.leased.get(id)?.abandon(new RunLost()));
    wakeups.on('connected', () => this.repeater.now());
  }

  get runs(): LeasedRun[] {
    return [...this.leased.values()];
  }

  /** After a stall a worker can take a run that it believes it still has. The two must not both be at work. */
  keep(run: LeasedRun): void {
    this.leased.get(run.lease.id)?.abandon(new RunLost());
    this.leased.set(run.lease.id, run);
  }

  forget(run: LeasedRun): void {
    if (this.leased.get(run.lease.id) === run) this.leased.delete(run.lease.id);
  }

  start(): void {
    this.repeater.start();
  }

  stop(): void {
    void this.repeater.stop();
    this.connection.close();
  }

  private async beat(): Promise<void> {
    const { runs } = this;
    if (runs.length === 0) return;
    const kept = await renewLeases(
      this.connection,
      runs.map(({ lease }) => lease),
      this.settings.leaseMs,
    );
    const keys = new Set(kept.map(({ id, epoch }) => `${id} ${epoch}`));
    for (const run of runs) if (!keys.has(`${run.lease.id} ${run.lease.epoch}`)) run.abandon(new RunLost());
  }
}
