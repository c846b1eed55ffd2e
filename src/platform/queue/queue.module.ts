import { BullModule } from '@nestjs/bullmq';
import { type DynamicModule, Module } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { queueConnection } from './queue-connection.js';

@Module({})
export class QueueModule {
  /** Provides the queue to `@InjectQueue(name)`. It ignores any `BullModule.forRoot` of a team's own modules. */
  static register(name: string): DynamicModule {
    const queue = BullModule.registerQueueAsync({
      name,
      configKey: 'tercet',
      inject: [Settings],
      useFactory: (settings: Settings) => ({
        connection: queueConnection(settings),
        prefix: 'tercet',
        // An id that BullMQ still knows is silently not added again.
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
        streams: { events: { maxLen: 100 } },
      }),
    });
    return { module: QueueModule, imports: [queue], exports: [queue] };
  }
}
