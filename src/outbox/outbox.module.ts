import { type DynamicModule, Module } from '@nestjs/common';
import { ConfigError, Database, Settings } from '../platform/index.js';
import { DeliveriesResolver } from './deliveries.resolver.js';
import { FailedDeliveries } from './failed-deliveries.js';
import { notificationFaults, type NotificationsConfig } from './notifications-config.js';
import { Outbox } from './outbox.js';
import { teamReceivers } from './team-receivers.js';

@Module({})
export class OutboxModule {
  /** Global, so that `AgentModule` stays a plain class that a team's own modules can import. */
  static register(config: NotificationsConfig): DynamicModule {
    const faults = notificationFaults(config);
    if (faults.length > 0) throw new ConfigError(faults);
    const useFactory = (database: Database, settings: Settings) => {
      const outbox = new Outbox(database, settings);
      for (const receiver of teamReceivers(config, settings.limits.deliveryTimeoutMs)) outbox.add(receiver);
      return outbox;
    };
    return {
      module: OutboxModule,
      global: true,
      providers: [{ provide: Outbox, inject: [Database, Settings], useFactory }, FailedDeliveries, DeliveriesResolver],
      exports: [Outbox, FailedDeliveries],
    };
  }
}
