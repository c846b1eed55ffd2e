import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { RateLimiter } from '../../auth/index.js';
import { FailedDeliveries } from '../../outbox/index.js';
import { Database, Repeater, Settings } from '../../platform/index.js';
import { packEvents, removePacks } from '../../sessions/index.js';

const ago = (ms: number) => new Date(Math.max(0, Date.now() - ms));

/** Packs old events, and removes what is only kept for a while. Every worker does, and they share the work. */
@Injectable()
export class Retention implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly repeater: Repeater;
  /** Only packs are removed, so events must be packed by the time that they expire. */
  private readonly packingMs: number;
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly rateLimiter: RateLimiter,
    private readonly deliveries: FailedDeliveries,
    private readonly settings: Settings,
  ) {
    this.packingMs = Math.min(settings.limits.eventPackingMs, settings.limits.eventRetentionMs);
    const intervalMs = Math.min(60_000, Math.max(this.packingMs / 10, 200));
    this.repeater = new Repeater(Retention.name, intervalMs, () => this.removeOld());
  }

  onApplicationBootstrap(): void {
    if (this.settings.role !== 'api') this.repeater.start();
  }

  onModuleDestroy(): void {
    this.stopping = true;
    void this.repeater.stop();
  }

  private async removeOld(): Promise<void> {
    const [packBefore, removeBefore] = [ago(this.packingMs), ago(this.settings.limits.eventRetentionMs)];
    await this.drain(() => this.rateLimiter.forgetSome());
    await this.deliveries.removeOld();
    await this.drain(() => this.database.transaction((transaction) => packEvents(transaction, packBefore)));
    await this.drain(() => removePacks(this.database, removeBefore));
  }

  private async drain(removeBatch: () => Promise<boolean>): Promise<void> {
    let more = true;
    while (more && !this.stopping) more = await removeBatch();
  }
}
