import { BullModule } from '@nestjs/bullmq';
import { type DynamicModule, Module } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { queueConnection } from './queue-connection.js';

/** Under a key of our own, so that a team's modules can have their own `BullModule.forRoot`. */
const CONFIG_KEY = 'tercet';

@Module({
  imports: [
    BullModule.forRootAsync(CONFIG_KEY, {
      inject: [Settings],
      useFactory: (settings: Settings) => ({
        connection: queueConnection(settings),
        prefix: 'tercet',
        // An id that BullMQ still knows is silently not added again.
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
        streams: { events: { maxLen: 100 } },
      }),
    }),
  ],
})
class QueueConfigModule {}

@Module({ imports: [QueueConfigModule] })
export class QueueModule {
  /** Provides the queue to `@InjectQueue(name)`. */
  static register(name: string): DynamicModule {
    const queue = BullModule.registerQueue({ name, configKey: CONFIG_KEY });
    return { module: QueueModule, imports: [queue], exports: [queue] };
  }
}
