import { Global, Logger, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import pg from 'pg';
import { Settings } from '../config/settings.js';
import { Database } from './database.js';

const logger = new Logger('Database');

@Global()
@Module({
  imports: [
    TypeOrmModule.forRootAsync({
      inject: [Settings],
      useFactory: (settings: Settings) => ({
        type: 'postgres',
        driver: pg,
        autoLoadEntities: true,
        installExtensions: false,
        retryAttempts: 1,
        poolSize: settings.poolSize,
        applicationName: 'tercet',
        connectTimeoutMS: 5000,
        extra: { connectionString: settings.databaseUrl, keepAlive: true },
        poolErrorHandler: (error: Error) => logger.warn(`An idle connection was lost: ${error.message}`),
      }),
    }),
  ],
  providers: [Database],
  exports: [Database],
})
export class DatabaseModule {}
